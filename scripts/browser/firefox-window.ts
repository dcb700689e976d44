import type { Browser } from 'puppeteer-core';
import type { BidiBrowser } from 'puppeteer-core/internal/bidi/Browser.js';
import { FIREFOX_ID } from './launch';

export const FIREFOX_EXTENSION = `WebExtensionPolicy.getByID('${FIREFOX_ID}').extension`;

/** Runs an expression in Firefox's own window, for what it offers no public way to do. */
export async function inFirefoxWindow(browser: Browser, expression: string): Promise<unknown> {
  const { connection } = browser as unknown as BidiBrowser;
  const tree = await connection.send('browsingContext.getTree', { 'moz:scope': 'chrome' } as object);
  const target = { context: tree.result.contexts[0]!.context };
  const { result } = await connection.send('script.evaluate', { expression, target, awaitPromise: true });
  if (result.type !== 'success') throw new Error(result.exceptionDetails.text);
  return 'value' in result.result ? result.result.value : undefined;
}
