import * as v from 'valibot';
import { parseWebUrl } from '../urls/web-url';
import { FAILURES, type Failure, type Outcome, type Snapshot } from './snapshot';

export const OriginSchema = v.pipe(
  v.string(),
  v.check((text) => parseWebUrl(text)?.origin === text, 'it is not an origin such as https://example.com'),
);

/** The shape of an outcome, given how its bytes are held. */
export function outcomeSchema<Held>(bytes: v.GenericSchema<Held, Uint8Array>): v.GenericSchema<unknown, Outcome> {
  return v.variant('kind', [
    v.object({ kind: v.literal('found'), status: v.number(), contentType: v.string(), bytes }),
    v.object({
      kind: v.picklist(['missing', 'server-error']),
      status: v.number(),
      isFromBucket: v.optional(v.literal(true)),
    }),
    v.object({ kind: v.literal('too-many-redirects') }),
    v.object({ kind: v.literal('unreachable'), failure: v.picklist(Object.keys(FAILURES) as Failure[]) }),
  ]);
}

export const SnapshotSchema: v.GenericSchema<unknown, Snapshot> = v.object({
  origin: OriginSchema,
  fetchedAt: v.number(),
  redirects: v.array(v.object({ status: v.number(), to: v.string() })),
  outcome: outcomeSchema(v.instance(Uint8Array)),
  homeStatus: v.optional(v.number()),
  homeAskedAt: v.optional(v.number()),
});

/** Milliseconds since 1970, as far as a Date can hold them. */
export const TimeSchema = v.pipe(v.number(), v.minValue(0), v.maxValue(8.64e15));
