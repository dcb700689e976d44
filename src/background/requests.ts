import * as v from 'valibot';
import browser from 'webextension-polyfill';
import { OriginSchema } from '../core/schemas';
import {
  chosenByUser,
  type PackedSnapshot,
  packOutcome,
  type WatchState,
  type WorkerMessage,
} from '../platform/messages';
import { countVersions, readWatch, startWatching, stopWatching } from '../platform/store/watches';
import { clearCache, getSnapshot } from './snapshots';

const MessageSchema: v.GenericSchema<unknown, WorkerMessage> = v.variant('kind', [
  v.object({
    kind: v.literal('snapshot'),
    origin: OriginSchema,
    namedBy: OriginSchema,
    isPrivate: v.boolean(),
    maxAgeMs: v.optional(v.number()),
  }),
  v.object({ kind: v.literal('watch'), origin: OriginSchema, turn: v.optional(v.picklist(['on', 'off'])) }),
  v.object({ kind: v.literal('clear-cache') }),
]);

async function watch(origin: string, turn?: 'on' | 'off'): Promise<WatchState> {
  if (turn === 'on') await startWatching(await getSnapshot(chosenByUser(origin)));
  if (turn === 'off') await stopWatching(origin);
  const [stored, versions] = await Promise.all([readWatch(origin), countVersions(origin)]);
  return { isWatched: stored !== undefined, hasUnseenChange: Boolean(stored?.unseenChangeAt), versions };
}

async function respond(message: WorkerMessage): Promise<PackedSnapshot | WatchState | true> {
  if (message.kind === 'watch') return watch(message.origin, message.turn);
  if (message.kind === 'clear-cache') return clearCache().then(() => true);
  const snapshot = await getSnapshot(message);
  return { ...snapshot, outcome: packOutcome(snapshot.outcome) };
}

/** A content script has our id too, but lives in a web page's process, so the sender's address decides. */
export function answerOwnPages(message: unknown, sender: browser.Runtime.MessageSender): Promise<unknown> | undefined {
  if (sender.id !== browser.runtime.id || !sender.url?.startsWith(browser.runtime.getURL(''))) return undefined;
  const parsed = v.safeParse(MessageSchema, message);
  return parsed.success ? respond(parsed.output) : undefined;
}
