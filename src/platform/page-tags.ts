import * as v from 'valibot';
import { type Runtime, runtime, scripting, tabs } from 'webextension-polyfill';
import type { Observed } from '../core/page/indexing/facts';
import { PAGE_LIMITS, type PageEvent, type PageRequest } from '../core/page/indexing/page-protocol';
import { observedAt } from '../core/page/indexing/visit';
import { readTabRecord } from './store/tab-records';
import { within } from './timing';

/** A page that is busy or frozen must not hold up what its headers already say. */
const TAGS_WAIT_MS = 1000;

const Text = v.pipe(v.string(), v.maxLength(PAGE_LIMITS.text));

const anyTag = {
  value: Text,
  place: v.picklist(['head', 'body', 'noscript']),
  history: v.picklist(['loaded', 'added', 'removed', 'carried']),
};

const TagSchema = v.variant('kind', [
  v.object({ ...anyTag, kind: v.literal('meta'), name: Text }),
  v.object({ ...anyTag, kind: v.literal('canonical'), ignoredFor: v.optional(Text) }),
  v.object({ ...anyTag, kind: v.literal('hreflang'), language: Text }),
  v.object({ ...anyTag, kind: v.literal('refresh') }),
]);

const RenderedPageSchema = v.object({
  url: v.string(),
  shownSince: v.number(),
  isBotCheck: v.optional(v.boolean()),
  errorMessage: v.optional(Text),
  load: v.optional(v.object({ url: v.string(), startedAt: v.number(), status: v.number() })),
  base: v.string(),
  tags: v.pipe(v.array(TagSchema), v.maxLength(PAGE_LIMITS.tags)),
  isCut: v.boolean(),
});

/** Undefined where no content script runs, as on error pages, or where the answer has the wrong shape. */
export async function askPage<Reply>(
  tabId: number,
  request: PageRequest,
  schema: v.GenericSchema<unknown, Reply>,
): Promise<Reply | undefined> {
  const reply = v.safeParse(schema, await tabs.sendMessage(tabId, request, { frameId: 0 }).catch(() => undefined));
  return reply.success ? reply.output : undefined;
}

/** What is known of the page at `url` without requesting it again. */
export async function observePage(tabId: number, url: string): Promise<Observed> {
  const [page, record] = await Promise.all([
    within(TAGS_WAIT_MS, askPage(tabId, { kind: 'tags' }, RenderedPageSchema)),
    readTabRecord(tabId),
  ]);
  return observedAt(url, page?.url === url ? page : undefined, record);
}

/** Each listener gets the tab, and the address of the document that spoke. */
export function onPageEvents(listeners: Partial<Record<PageEvent, (tabId: number, from?: string) => unknown>>): void {
  runtime.onMessage.addListener((message: unknown, { tab, url }: Runtime.MessageSender): undefined => {
    if (typeof message === 'string' && Object.hasOwn(listeners, message) && tab?.id !== undefined)
      listeners[message as PageEvent]!(tab.id, url);
  });
}

/** For tabs that were open before the extension was installed, updated or given access. */
export async function injectReader(tabId: number): Promise<void> {
  const files = runtime.getManifest().content_scripts![0]!.js!;
  await scripting.executeScript({ target: { tabId }, files, injectImmediately: true });
}
