// Reads served HTML for the worker. The parser is large, and would slow every badge that has to wake the worker.
// Chromium's service worker cannot load a script later, so there an offscreen document holds it.
import { type Remote, wrap } from 'comlink';
import type { Markup } from '../core/page/indexing/facts';
import type { readMarkup } from '../core/page/indexing/read-html';
import { within } from './timing';

export const HTML_READER_CHANNEL = 'html-reader';

const READ_WAIT_MS = 20_000;

/** What we use of Chromium's own API. The polyfill's types lack it. */
declare const chrome: {
  offscreen: {
    createDocument(options: { url: string; reasons: string[]; justification: string }): Promise<void>;
    closeDocument(): Promise<void>;
  };
  runtime: { getContexts(filter: { contextTypes: string[] }): Promise<unknown[]> };
};

let opening: Promise<void> | undefined;
let remote: Remote<typeof readMarkup> | undefined;

async function openDocument(): Promise<void> {
  // A worker that was stopped in a round leaves its document open.
  const open = await chrome.runtime.getContexts({ contextTypes: ['OFFSCREEN_DOCUMENT'] });
  if (open.length === 0)
    await chrome.offscreen.createDocument({
      url: 'src/offscreen/index.html',
      reasons: ['DOM_PARSER'],
      justification: 'Reads the robots tags of watched pages.',
    });
}

export async function readServedMarkup(...page: Parameters<typeof readMarkup>): Promise<Markup> {
  if (import.meta.env.BROWSER !== 'chrome')
    return (await import('../core/page/indexing/read-html')).readMarkup(...page);
  opening ??= openDocument();
  await opening;
  remote ??= wrap<typeof readMarkup>(new BroadcastChannel(HTML_READER_CHANNEL));
  const markup = await within(READ_WAIT_MS, remote(...page));
  if (!markup) throw new Error('A page’s HTML could not be read in time.');
  return markup;
}

/** For the end of a round. */
export async function closeHtmlReader(): Promise<void> {
  const opened = opening;
  opening = undefined;
  await opened?.then(() => chrome.offscreen.closeDocument());
}
