// A GET can have effects, so a page is requested without a click only where it invites crawlers to do the same.
import { botNamed, GOOGLEBOT } from '../../bots/lookup';
import { judgeByFetch } from '../../crawl/judge';
import type { Snapshot } from '../../crawl/snapshot';
import { isPaused, type Settings } from '../../settings/settings';
import { whyItMayAct } from '../../urls/may-act';
import { assessIndexing } from '../indexing/assess';
import type { Observed } from '../indexing/facts';

export const REASONS_TO_WAIT = {
  setting: 'Your options ask for a click.',
  paused: 'This site is paused.',
  post: 'This page came from a form, so a new request might repeat it.',
  query: 'With a query, a new request may change something.',
  secret: 'Its URL may hold a secret, which a new request might spend.',
  action: 'A new request for this URL may change something, such as a logout.',
  unseen: 'We did not see this page load.',
  status: 'Only a page that returned 200 is requested unasked.',
  'not-crawlable': 'Only a page that robots.txt allows is requested unasked.',
  noindex: 'A page with a noindex is never requested unasked.',
  following: 'As you browse, only robots.txt is requested.',
  'not-canonical': 'Only a page that names itself as canonical is requested unasked.',
};

type ReasonToWait = keyof typeof REASONS_TO_WAIT;

/** The user's own wish that a site's pages wait for a click. */
export function waitsByChoice(url: string, settings: Settings): 'setting' | 'paused' | undefined {
  if (settings.pageRequests === 'on-click') return 'setting';
  return isPaused(settings, new URL(url).hostname) ? 'paused' : undefined;
}

function isCrawlable(url: string, snapshot: Snapshot, bot: string): boolean {
  // The chosen bot may be one that ignores robots.txt.
  return [GOOGLEBOT, botNamed(bot)].every((each) => judgeByFetch(snapshot, each)(url).state === 'allowed');
}

/**
 * Why the page does not invite crawlers, if it does not. Only the tab's copy counts, so our own request cannot change
 * it.
 */
function whyUninviting(
  url: string,
  { page, navigation }: Observed,
  snapshot: Snapshot,
  bot: string,
): ReasonToWait | undefined {
  // A service worker's answer and an in-page route leave no request of this URL to go by.
  if (navigation?.url !== url) return 'unseen';
  if (navigation.response?.status !== 200) return 'status';
  if (!isCrawlable(url, snapshot, bot)) return 'not-crawlable';
  const inTab = { page, navigation };
  const { evidence, directives, canonical } = assessIndexing(url, inTab, snapshot, GOOGLEBOT, navigation.at);
  if (evidence.coverage !== 'whole') return 'unseen';
  if (directives.some(({ forbidsIndexing }) => forbidsIndexing)) return 'noindex';
  const namesItself = canonical.targets.length === 0 && canonical.claims.some(({ ignored }) => !ignored);
  return namesItself ? undefined : 'not-canonical';
}

/** The reason, if there is one, to request the open page only on a click. */
export function reasonToWait(
  url: string,
  observed: Observed,
  snapshot: Snapshot,
  settings: Settings,
): ReasonToWait | undefined {
  const choice = waitsByChoice(url, settings);
  if (choice) return choice;
  if (observed.navigation?.isPost) return 'post';
  if (url.includes('?')) return 'query';
  if (url === `${snapshot.origin}/`) return undefined;
  return whyItMayAct(url) ?? whyUninviting(url, observed, snapshot, settings.bot);
}

/** The reason, if there is one, not to request a canonical target unasked. `snapshot` is its own host's. */
export function reasonToLeaveTarget(url: string, snapshot: Snapshot, settings: Settings): ReasonToWait | undefined {
  const reason = waitsByChoice(url, settings) ?? (url.includes('?') ? 'query' : whyItMayAct(url));
  return reason ?? (isCrawlable(url, snapshot, settings.bot) ? undefined : 'not-crawlable');
}

/** Such a page is neither requested as bots, which takes many requests, nor loaded again for a preview. */
export function mayActAgain(url: string, observed: Observed | undefined): boolean {
  return Boolean(observed?.navigation?.isPost || whyItMayAct(url));
}
