import * as v from 'valibot';
import type { PackedSnapshot } from '../core/crawl/packed-snapshot';
import { OriginSchema } from '../core/crawl/snapshot-schema';
import type { ServedPage } from '../core/page/indexing/facts';
import { RESOURCE_KINDS } from '../core/page/indexing/page-protocol';

const SnapshotRequestSchema = v.object({
  origin: OriginSchema,
  /** The origin whose content led to this one. It is `origin` itself when the user chose it. */
  initiator: OriginSchema,
  isPrivate: v.boolean(),
  /** Wait for a new fetch if the copy is older. Without it, any copy answers at once. */
  maxAgeMs: v.optional(v.number()),
});

export type SnapshotRequest = v.InferOutput<typeof SnapshotRequestSchema>;

export interface WatchState {
  isWatched: boolean;
  hasUnseenChange: boolean;
  versions: number;
  /** Of all sites. */
  watchedSites: number;
  unseenSites: number;
}

const answeredWith =
  <Reply>() =>
  <Schema extends v.GenericSchema>(schema: Schema): { schema: Schema; reply?: Reply } => ({ schema });

/** All that a view may ask of the worker. The types of the handlers and of `askWorker` come from here. */
const REQUESTS = {
  snapshot: answeredWith<PackedSnapshot>()(SnapshotRequestSchema),
  /** Reads whether a site is watched, after turning that on or off. Plain `off` leaves a site that has a history alone. */
  watch: answeredWith<WatchState>()(
    v.object({ origin: OriginSchema, turn: v.optional(v.picklist(['on', 'off', 'off-and-delete'])) }),
  ),
  /** Makes a URL a key URL that must keep its present verdict for a bot, and watches its site. */
  'key-url': answeredWith<true>()(
    v.object({ origin: OriginSchema, path: v.string(), bot: v.string(), mustBe: v.picklist(['allowed', 'blocked']) }),
  ),
  /** The user has looked at a watched site's history, whose newest change was at this time. */
  seen: answeredWith<true>()(v.object({ origin: OriginSchema, upTo: v.number() })),
  /** For a view that has changed the watched sites: starts what is due, and renews the toolbar's mark. */
  'run-due-checks': answeredWith<true>()(v.object({})),
  /** Whether the view may request a tab's page unasked: once for the visit from `since`, and not in a back-off. */
  'claim-request': answeredWith<{ isGranted: boolean }>()(
    v.object({ tabId: v.number(), url: v.string(), since: v.number() }),
  ),
  /** Hands over what a tab's page was served as, for its badge. Only a view can parse HTML. */
  served: answeredWith<true>()(
    v.object({
      tabId: v.number(),
      served: v.custom<ServedPage>((value) => v.is(v.object({ requested: v.string() }), value)),
    }),
  ),
  /** Opens a tab's page in a new tab, in which these filters hold. The worker does it, since the popup closes meanwhile. */
  preview: answeredWith<true>()(
    v.object({
      tabId: v.number(),
      url: v.pipe(v.string(), v.regex(/^https?:/)),
      title: v.string(),
      filters: v.array(v.object({ filter: v.string(), allows: v.boolean(), priority: v.number() })),
      blockedKinds: v.array(v.picklist(RESOURCE_KINDS)),
      unknown: v.number(),
    }),
  ),
  /** Chromium only: gives a view's request a bot's user agent. */
  'user-agent-rule': answeredWith<true>()(v.object({ userAgent: v.string(), tag: v.string() })),
  'clear-cache': answeredWith<true>()(v.object({})),
};

export type RequestKind = keyof typeof REQUESTS;
export type RequestOf<Kind extends RequestKind> = v.InferOutput<(typeof REQUESTS)[Kind]['schema']>;
export type ReplyTo<Kind extends RequestKind> = NonNullable<(typeof REQUESTS)[Kind]['reply']>;
export type AskWorker = <Kind extends RequestKind>(kind: Kind, request: RequestOf<Kind>) => Promise<ReplyTo<Kind>>;
export type Handlers = { [Kind in RequestKind]: (request: RequestOf<Kind>) => Promise<ReplyTo<Kind>> };

/** Undefined for a message that is no request. */
export function dispatch(handlers: Handlers, message: unknown): Promise<unknown> | undefined {
  const kind = (message as { kind?: RequestKind } | null)?.kind;
  if (!kind || !Object.hasOwn(REQUESTS, kind)) return undefined;
  const parsed = v.safeParse(REQUESTS[kind].schema, message);
  if (!parsed.success) return Promise.reject(new Error(`A bad “${kind}” request: ${parsed.issues[0].message}`));
  return handlers[kind](parsed.output as never);
}
