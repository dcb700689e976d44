import { botNamed } from '../core/bots/lookup';
import { RENEW_ON_OPEN_AFTER_MS } from '../core/crawl/snapshot';
import { type Badge, badgeFor, blankBadge, errorBadge, heedsPage, isSameBadge } from '../core/page/badge';
import { type PageReport, pageReport } from '../core/page/checks/page-report';
import type { Observed } from '../core/page/indexing/facts';
import { observedAt, type TabRecord } from '../core/page/indexing/visit';
import { checksAutomatically, type Settings } from '../core/settings/settings';
import { messageOf } from '../core/text/format';
import { originOf, pageAddress, parseWebUrl } from '../core/urls/web-url';
import type { SnapshotCache } from './snapshot-cache';

export interface BadgeTab {
  id?: number;
  url?: string;
  incognito: boolean;
}

export interface BadgeSources {
  snapshots: Pick<SnapshotCache, 'warmUp' | 'atHand' | 'renew' | 'get'>;
  settings(): Promise<Settings>;
  urlOf(tabId: number): Promise<string | undefined>;
  observePage(tabId: number, url: string): Promise<Observed>;
  readTabRecord(tabId: number): Promise<TabRecord>;
  paint(tabId: number, badge: Badge): void;
  forgetPainted(tabId: number): void;
}

export type TabBadges = ReturnType<typeof createTabBadges>;

interface Update {
  url: string | undefined;
  observed: Observed;
}

const NOTHING_TO_CHECK = blankBadge('Robots Inspector: nothing to check here');
const ON_REQUEST = blankBadge('Robots Inspector: open to check this page');
const CHECKING = blankBadge('Robots Inspector: fetching robots.txt…');

/** Decides what each tab's badge shows, and when. */
export function createTabBadges(sources: BadgeSources) {
  const { snapshots } = sources;
  /** The newest update of each tab. An older one that finishes late finds itself replaced, and paints nothing. */
  const updates = new Map<number, Update>();

  async function judgeAndPaint(tabId: number, isPrivate: boolean, update: Update, readsPage: boolean): Promise<void> {
    const { url } = update;
    const isCurrent = (): boolean => updates.get(tabId) === update;
    if (!url) return sources.paint(tabId, NOTHING_TO_CHECK);

    const request = { origin: originOf(url), initiator: originOf(url), isPrivate };
    const [settings] = await Promise.all([sources.settings(), snapshots.warmUp(request)]);
    if (!isCurrent()) return;
    if (!checksAutomatically(settings, new URL(url).hostname)) return sources.paint(tabId, ON_REQUEST);

    let snapshot = snapshots.atHand(request);
    if (!snapshot) {
      sources.paint(tabId, CHECKING);
      snapshot = await snapshots.renew(request);
      if (!isCurrent() || pageAddress(await sources.urlOf(tabId)) !== url || !isCurrent()) return;
    }

    const report = (): PageReport => pageReport(url, snapshot, botNamed(settings.bot), update.observed, Date.now());
    const first = report();
    sources.paint(tabId, badgeFor(first));
    if (!heedsPage(first.crawl)) return;

    update.observed = readsPage
      ? await sources.observePage(tabId, url)
      : observedAt(url, update.observed.page, await sources.readTabRecord(tabId));
    const second = badgeFor(report());
    if (isCurrent() && !isSameBadge(badgeFor(first), second)) sources.paint(tabId, second);
  }

  return {
    /** `readsPage` is false while a page has only begun to load, when asking it would slow it and tell nothing. */
    async update({ id, url: address, incognito }: BadgeTab, readsPage = true): Promise<void> {
      const tabId = id!;
      const url = pageAddress(address);
      const previous = updates.get(tabId);
      const isSamePage = previous !== undefined && previous.url === url;
      // Until the page answers, the last facts seen at this URL are used, so that the badge does not flicker.
      const update = { url, observed: isSamePage ? previous.observed : {} };
      updates.set(tabId, update);
      if (!isSamePage) sources.forgetPainted(tabId);
      await judgeAndPaint(tabId, incognito, update, readsPage).catch((error) => {
        if (updates.get(tabId) === update) sources.paint(tabId, errorBadge(messageOf(error)));
      });
    },
    /** People reload a page to check a deploy, so its robots.txt is fetched again unless that has just been done. */
    async renewAfterReload({ url: address, incognito }: BadgeTab): Promise<void> {
      const url = parseWebUrl(address);
      if (!url || !checksAutomatically(await sources.settings(), url.hostname)) return;
      const { origin } = url;
      await snapshots.get({ origin, initiator: origin, isPrivate: incognito, maxAgeMs: RENEW_ON_OPEN_AFTER_MS });
    },
    forget(tabId: number): void {
      updates.delete(tabId);
      sources.forgetPainted(tabId);
    },
  };
}
