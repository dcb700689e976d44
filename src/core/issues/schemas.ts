// The parts that a stored audit and a watched site's issues share.

import * as v from 'valibot';
import { OriginSchema } from '../crawl/snapshot-schema';
import { SEVERITIES } from './entry';

export const Flag = v.optional(v.literal(true));

export const SentenceSchema = v.pipe(
  v.array(v.union([v.string(), v.object({ text: v.string(), isQuoted: v.boolean() })])),
  v.readonly(),
);

export const SeveritySchema = v.picklist(SEVERITIES);

export const MarkableSchema = v.object({
  origin: OriginSchema,
  fault: v.optional(v.string()),
  lines: v.array(v.string()),
  urls: v.optional(v.array(v.string())),
  label: v.string(),
});
