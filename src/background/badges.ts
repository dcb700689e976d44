// What each tab's badge shows, and when.

import { type Tabs, tabs } from 'webextension-polyfill';
import { botNamed } from '../core/bots/lookup';
import { RENEW_ON_OPEN_AFTER_MS } from '../core/crawl/snapshot';
import { badgeFor, blankBadge, errorBadge, heedsPage, isSameBadge } from '../core/page/badge';
import { pageReport } from '../core/page/checks/page-report';
import type { Observed } from '../core/page/indexing/facts';
import { observedAt } from '../core/page/indexing/visit';
import { checksAutomatically } from '../core/settings/settings';
import { messageOf } from '../core/text/format';
import { originOf, pageAddress, parseWebUrl } from '../core/urls/web-url';
import { observePage } from '../platform/page-tags';
import { readTabRecord } from '../platform/store/tab-records';
import { findTab, urlOfTab } from '../platform/tabs';
import { currentSettings } from './head-start';
import { snapshots } from './snapshots';
import { forgetPainted, paint } from './toolbar';

interface Update {
  url: string | undefined;
  /** Undefined until the page has answered. */
  observed?: Observed;
}

const NOTHING_TO_CHECK = blankBadge('Robots Inspector: nothing to check here');
const ON_REQUEST = blankBadge('Robots Inspector: open to check this page');
const CHECKING = blankBadge('Robots Inspector: fetching robots.txt…');

/** The newest update of each tab. An older one that finishes late finds itself replaced, and paints nothing. */
const updates = new Map<number, Update>();

async function judgeAndPaint(tabId: number, isPrivate: boolean, update: Update, readsPage: boolean): Promise<void> {
  const { url } = update;
  const isCurrent = (): boolean => updates.get(tabId) === update;
  if (!url) return paint(tabId, NOTHING_TO_CHECK);

  const request = { origin: originOf(url), initiator: originOf(url), isPrivate };
  const [settings] = await Promise.all([currentSettings(), snapshots.warmUp(request)]);
  if (!isCurrent()) return;
  if (!checksAutomatically(settings, new URL(url).hostname)) return paint(tabId, ON_REQUEST);

  let snapshot = snapshots.atHand(request);
  if (!snapshot) {
    paint(tabId, CHECKING);
    snapshot = await snapshots.renew(request);
    if (!isCurrent() || pageAddress(await urlOfTab(tabId)) !== url || !isCurrent()) return;
  }

  const bot = botNamed(settings.bot);
  const report = pageReport(url, snapshot, bot, update.observed, Date.now());
  const first = badgeFor(report);
  paint(tabId, first);
  if (!heedsPage(report.crawl)) return;

  update.observed = readsPage
    ? await observePage(tabId, url)
    : observedAt(url, update.observed?.page, await readTabRecord(tabId));
  const second = badgeFor(pageReport(url, snapshot, bot, update.observed, Date.now()));
  if (isCurrent() && !isSameBadge(first, second)) paint(tabId, second);
}

/** `readsPage` is false while a page has only begun to load, when asking it would slow it and tell nothing. */
export async function updateBadge(tab: Tabs.Tab, readsPage = true): Promise<void> {
  const tabId = tab.id!;
  const url = pageAddress(tab.url);
  if (updates.get(tabId)?.url !== url) forgetBadge(tabId);
  // Until the page answers, the last facts seen at this URL are used, so that the badge does not flicker.
  const update = { url, observed: updates.get(tabId)?.observed };
  updates.set(tabId, update);
  await judgeAndPaint(tabId, tab.incognito, update, readsPage).catch((error) => {
    if (updates.get(tabId) === update) paint(tabId, errorBadge(messageOf(error)));
  });
}

export function forgetBadge(tabId: number): void {
  updates.delete(tabId);
  forgetPainted(tabId);
}

/** People reload a page to check a deploy, so its robots.txt is fetched again unless that has just been done. */
export async function renewAfterReload(tabId: number): Promise<void> {
  const tab = await findTab(tabId);
  const url = parseWebUrl(tab?.url);
  if (!url || !checksAutomatically(await currentSettings(), url.hostname)) return;
  const { origin } = url;
  await snapshots.get({ origin, initiator: origin, isPrivate: tab!.incognito, maxAgeMs: RENEW_ON_OPEN_AFTER_MS });
}

export async function updateBadgeOf(tabId: number): Promise<void> {
  const tab = await findTab(tabId);
  if (tab) await updateBadge(tab);
}

export async function applyNavigation(tabId: number): Promise<void> {
  const [tab, { navigations }] = await Promise.all([findTab(tabId), readTabRecord(tabId)]);
  if (!tab) return;
  const [latest, before] = navigations;
  // Headers mostly come before the tab shows their page, and then the page's own events follow.
  if (tab.status !== 'loading' || latest?.url === pageAddress(tab.url)) await updateBadge(tab);
  // An error page or a PDF has no script to say that it was reloaded.
  if (latest && latest.url === before?.url) await renewAfterReload(tabId);
}

/** Every tab, or those on one origin. */
export async function updateBadges(origin?: string): Promise<void> {
  const open = await tabs.query({});
  await Promise.all(
    open.filter((tab) => !origin || parseWebUrl(tab.url)?.origin === origin).map((tab) => updateBadge(tab)),
  );
}
