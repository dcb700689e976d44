import * as v from 'valibot';
import { OriginSchema, TimeSchema } from '../crawl/snapshot-schema';

export interface Draft {
  origin: string;
  /** As `exactText` gives it. */
  text: string;
  savedAt: number;
  /** The live file that it began from. Drafts of format 1 lack it. */
  base?: string;
}

export const DraftSchema: v.GenericSchema<unknown, Draft> = v.object({
  origin: OriginSchema,
  text: v.string(),
  savedAt: TimeSchema,
  base: v.optional(v.string()),
});
