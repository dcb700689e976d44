import browser from 'webextension-polyfill';
import { botNamed } from '../core/bots/lookup';
import { assessIndexing, type Observed } from '../core/indexing/assess';
import { type Badge, badgeFor, blankBadge } from '../core/report/badge';
import { judgeFor } from '../core/report/crawl';
import { checksAutomatically, type Settings } from '../core/settings';
import { originOf, pageAddress, parseWebUrl } from '../core/urls/web-url';
import { chosenByUser } from '../platform/messages';
import { observePage } from '../platform/page-tags';
import { loadSettings } from '../platform/settings';
import { readNavigation } from '../platform/store/navigations';
import { findTab } from '../platform/tabs';
import { renew, snapshotAtHand, warmUp } from './snapshots';
import { forgetPainted, paint } from './toolbar';

type Tab = browser.Tabs.Tab;

const NOTHING_TO_CHECK = blankBadge('Robots Inspector: nothing to check here');
const ON_REQUEST = blankBadge('Robots Inspector: open to check this page');
const CHECKING = blankBadge('Robots Inspector: fetching robots.txt…');

/** The newest update of each tab. An older one that finishes late finds itself replaced, and paints nothing. */
const updates = new Map<number, { url: string | undefined; observed: Observed }>();

let settings: Promise<Settings> = loadSettings();

/** `readsPage` is false while a page has only begun to load, when asking it would slow it and tell nothing. */
export async function updateBadge(tab: Tab, readsPage = true): Promise<void> {
  const tabId = tab.id!;
  const url = pageAddress(tab.url);
  const previous = updates.get(tabId);
  const isSamePage = previous !== undefined && previous.url === url;
  // What was last seen at this URL stands in until the page answers, so that the badge does not flicker.
  const update = { url, observed: isSamePage ? previous.observed : {} };
  updates.set(tabId, update);
  const isCurrent = (): boolean => updates.get(tabId) === update;
  if (!isSamePage) forgetPainted(tabId);
  if (!url) return paint(tabId, NOTHING_TO_CHECK);

  const request = chosenByUser(originOf(url), tab.incognito);
  const [chosen] = await Promise.all([settings, warmUp(request)]);
  if (!isCurrent()) return;
  if (!checksAutomatically(chosen, new URL(url).hostname)) return paint(tabId, ON_REQUEST);

  let snapshot = snapshotAtHand(request);
  if (!snapshot) {
    if (isCurrent()) paint(tabId, CHECKING);
    snapshot = await renew(request);
    if (isCurrent() && pageAddress((await findTab(tabId))?.url) !== url) return;
  }
  if (!isCurrent()) return;

  const { outcome } = snapshot;
  const bot = botNamed(chosen.bot);
  const crawl = judgeFor(outcome, bot)(url);
  const currentBadge = (): Badge =>
    badgeFor(crawl, assessIndexing(url, update.observed, bot, Date.now()), outcome, bot);
  const first = currentBadge();
  paint(tabId, first);
  if (crawl.state !== 'allowed') return;

  update.observed = readsPage
    ? await observePage(tabId, url)
    : { navigation: await readNavigation(tabId, url), page: update.observed.page };
  const second = currentBadge();
  if (isCurrent() && second.title !== first.title) paint(tabId, second);
}

export async function updateBadgeOf(tabId: number): Promise<void> {
  const tab = await findTab(tabId);
  if (tab) await updateBadge(tab);
}

/** Headers mostly come before the tab shows their page, and then the page's own events follow. */
export function applyHeaders(tabId: number, url: string): void {
  if (updates.get(tabId)?.url === url) void updateBadgeOf(tabId);
}

/** Every tab, or those on one origin. */
export async function updateBadges(origin?: string): Promise<void> {
  const tabs = await browser.tabs.query({});
  await Promise.all(
    tabs.filter((tab) => !origin || parseWebUrl(tab.url)?.origin === origin).map((tab) => updateBadge(tab)),
  );
}

export function applyNewSettings(): Promise<void> {
  settings = loadSettings();
  return updateBadges();
}

export function forgetBadge(tabId: number): void {
  updates.delete(tabId);
  forgetPainted(tabId);
}
