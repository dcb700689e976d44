import puppeteer, { type Browser, type LaunchOptions } from 'puppeteer-core';
import type { BrowserName } from '../build';
import { findBrowser, isRoot } from './find-browser';

export const FIREFOX_ID = '{6f1d3c0e-8a57-4b0c-9d52-7e41b2a9c3f8}';
/** Fixed, so that a profile which is opened again still has the extension's data. */
const FIREFOX_UUID = '0b6c7a52-3d1e-4f89-a7c4-5e92d18f6b30';

/** For tests that need many public sites. */
export const NUMBERED_NAMES: string[] = Array.from({ length: 9 }, (_, at) => `site${at}.test`);

/** Names that look public to the extension and lead to loopback. Firefox wants each one listed. */
const MAPPED_NAMES = ['shop.test', 'cdn.test', 'other.test', 'intranet', ...NUMBERED_NAMES];

const CHROME_QUIET = ['--disable-quic', '--disable-component-update', '--disable-background-networking'];

export interface BrowserOptions extends LaunchOptions {
  /** Keeps the browser to loopback: every other name fails to resolve. */
  offline?: boolean;
  prefs?: Record<string, unknown>;
}

export async function launchBrowser(
  name: BrowserName,
  { headless = true, offline = true, args = [], prefs = {}, ...options }: BrowserOptions = {},
): Promise<Browser> {
  const common = {
    browser: name,
    executablePath: await findBrowser(name),
    headless,
    defaultViewport: null,
    ...options,
  };
  if (name === 'firefox') {
    return puppeteer.launch({
      ...common,
      args: ['--remote-allow-system-access', ...args],
      extraPrefsFirefox: {
        'extensions.webextensions.uuids': JSON.stringify({ [FIREFOX_ID]: FIREFOX_UUID }),
        'network.dns.localDomains': MAPPED_NAMES.join(),
        'network.dns.disabled': offline,
        ...prefs,
      },
    });
  }
  const mapping = [
    ...MAPPED_NAMES.map((host) => `MAP ${host} 127.0.0.1`),
    'MAP *.shop.test 127.0.0.1',
    'MAP * ~NOTFOUND',
    'EXCLUDE localhost',
    'EXCLUDE *.localhost',
    'EXCLUDE 127.0.0.1',
  ];
  return puppeteer.launch({
    ...common,
    pipe: true,
    enableExtensions: true,
    args: [
      ...CHROME_QUIET,
      '--window-size=1280,900',
      ...(headless ? ['--screen-info={1440x1000}'] : []),
      ...(isRoot ? ['--no-sandbox'] : []),
      ...(offline ? [`--host-resolver-rules=${mapping.join()}`] : []),
      ...(process.env.CHROME_ARGS?.split(' ') ?? []),
      ...args,
    ],
  });
}
