import * as v from 'valibot';
import browser from 'webextension-polyfill';
import { OriginSchema } from '../core/schemas';
import { type PackedSnapshot, packOutcome, type WorkerMessage } from '../platform/messages';
import { clearCache, getSnapshot } from './snapshots';

const MessageSchema: v.GenericSchema<unknown, WorkerMessage> = v.variant('kind', [
  v.object({
    kind: v.literal('snapshot'),
    origin: OriginSchema,
    namedBy: OriginSchema,
    isPrivate: v.boolean(),
    maxAgeMs: v.optional(v.number()),
  }),
  v.object({ kind: v.literal('clear-cache') }),
]);

async function respond(message: WorkerMessage): Promise<PackedSnapshot | true> {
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
