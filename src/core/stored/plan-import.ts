import { isSameMark } from '../issues/intended';
import { FREQUENCY_LABELS } from '../settings/check-frequency';
import { OWN_TOKEN_LIMIT, type Settings, withOwnTokens, withPausedHosts } from '../settings/settings';
import { count, formatNumber, listSome } from '../text/format';
import { KEY_URL_LIMIT, type KeyUrl, withKeyUrls } from '../watch/key-urls';
import type { Watch } from '../watch/records';
import { WATCH_LIMIT } from '../watch/schedule';
import { AUDITS_KEPT, mergeAudits, noAudits } from './audit-record';
import type { UserData, UserRecords } from './export-format';
import { type History, mergeHistory, mergeIssues } from './merge-history';
import { bySite } from './stores';

const WHY_LEFT_OUT = {
  overlapping: 'this browser has its own history for that time, and takes only what came before it',
  pastLimit: 'they did not fit a site’s history, and yours were all kept',
  unwatched: 'neither you nor the file watch the site',
};

/** What an import writes, and what it cannot. It deletes nothing: it adds records and key URLs, and marks changes as unseen. */
export interface ImportPlan {
  added: UserRecords;
  /** Sites that were watched already, and have a change to look at now. */
  changed: string[];
  /** Sites that were watched already, with that change unseen or with options from the file. */
  updated: Watch[];
  settings: Settings;
  before: Settings;
  leftOut: {
    tokens: string[];
    /** Sites that already have a different draft. */
    drafts: string[];
    /** Sites past the limit, with their histories. */
    watches: string[];
    /** For each reason, how many versions and events of each site. */
    history: Record<keyof typeof WHY_LEFT_OUT, { origin: string; records: number }[]>;
    /** Sites where a key URL must do the opposite here. */
    contraryKeyUrls: string[];
    /** Sites whose key URLs would pass the limit. */
    keyUrls: string[];
    /** Sites whose audits would pass the limit. */
    audits: string[];
  };
}

const pairsIn = (urls: readonly KeyUrl[]): number => urls.flatMap(({ bots }) => bots).length;

function disagree(own: readonly KeyUrl[], offered: readonly KeyUrl[]): boolean {
  const byPath = Map.groupBy(own, ({ path }) => path);
  return offered.some(({ path, mustBe, bots }) =>
    byPath.get(path)?.some((url) => url.mustBe !== mustBe && url.bots.some((bot) => bots.includes(bot))),
  );
}

export function planSettings(here: Settings, file: Settings): { settings: Settings; tokensLeftOut: string[] } {
  const { ownTokens, leftOut } = withOwnTokens(here.ownTokens, file.ownTokens);
  const pausedHosts = withPausedHosts(here.pausedHosts, file.pausedHosts);
  // The file may be a colleague's, or too old to hold a name and a logo.
  const preparedBy = here.preparedBy || file.preparedBy;
  const logo = here.logo || file.logo;
  return { settings: { ...file, ownTokens, pausedHosts, preparedBy, logo }, tokensLeftOut: leftOut };
}

function planWatches(plan: ImportPlan, here: UserRecords, file: UserRecords): void {
  const watchesHere = bySite(here.watches);
  const offered = [...bySite(file.watches).values()]
    .map(([watch]) => watch!)
    .filter(({ origin }) => !watchesHere.has(origin));
  const room = Math.max(0, WATCH_LIMIT - here.watches.length);
  plan.added.watches = offered.slice(0, room);
  plan.leftOut.watches = offered.slice(room).map(({ origin }) => origin);

  const watched = bySite([...here.watches, ...plan.added.watches]);
  const refused = new Set(plan.leftOut.watches);
  const historiesIn = (records: UserRecords): ((origin: string) => History) => {
    const versions = bySite(records.versions);
    const events = bySite(records.events);
    return (origin) => ({ versions: versions.get(origin) ?? [], events: events.get(origin) ?? [] });
  };
  const historyHere = historiesIn(here);
  const historyInFile = historiesIn(file);
  const { history } = plan.leftOut;
  const updated = new Map<string, Watch>();
  for (const { origin, label, skipsPages } of file.watches) {
    const [own] = watchesHere.get(origin) ?? [];
    if (own && ((label && !own.label) || (skipsPages && !own.skipsPages)))
      updated.set(origin, { ...own, label: own.label ?? label, skipsPages: own.skipsPages ?? skipsPages });
  }
  for (const [origin, records] of bySite([...file.versions, ...file.events])) {
    const [watch] = watched.get(origin) ?? [];
    if (!watch) {
      if (!refused.has(origin)) history.unwatched.push({ origin, records: records.length });
      continue;
    }
    const { added, missed, overlapping, pastLimit } = mergeHistory(historyHere(origin), historyInFile(origin));
    plan.added.versions.push(...added.versions);
    plan.added.events.push(...added.events);
    if (missed) {
      const unseenChangeAt = Math.min(missed.at, watch.unseenChangeAt || missed.at);
      plan.changed.push(origin);
      updated.set(origin, { ...(updated.get(origin) ?? watch), unseenChangeAt });
    }
    if (overlapping > 0) history.overlapping.push({ origin, records: overlapping });
    if (pastLimit > 0) history.pastLimit.push({ origin, records: pastLimit });
  }
  plan.updated = [...updated.values()];
}

/** A site that was watched here keeps what this browser last saw of it. */
function planIssues(plan: ImportPlan, here: UserRecords, file: UserRecords): void {
  const [addedSites, watchedHere, issuesHere, versionsHere] = [
    bySite(plan.added.watches),
    bySite(here.watches),
    bySite(here.issues),
    bySite(here.versions),
  ];
  for (const offered of file.issues) {
    const { origin } = offered;
    const [own] = issuesHere.get(origin) ?? [];
    if (addedSites.has(origin) || (watchedHere.has(origin) && !own)) plan.added.issues.push(offered);
    const merged = own && mergeIssues(own, offered, versionsHere.get(origin)?.[0]?.firstSeen ?? 0);
    if (merged && merged !== own) plan.added.issues.push(merged);
  }
}

function planAudits(plan: ImportPlan, here: UserRecords, file: UserRecords): void {
  const own = bySite(here.audits);
  for (const offered of file.audits) {
    const [before = noAudits(offered.origin)] = own.get(offered.origin) ?? [];
    const { merged, pastLimit } = mergeAudits(before, offered);
    const grows = (['audits', 'leftOut', 'notes'] as const).some((list) => merged[list].length > before[list].length);
    if (grows) plan.added.audits.push(merged);
    if (pastLimit > 0) plan.leftOut.audits.push(offered.origin);
  }
}

export function planImport(here: UserData, file: UserData): ImportPlan {
  const { settings, tokensLeftOut: tokens } = planSettings(here.settings, file.settings);
  const history = { overlapping: [], pastLimit: [], unwatched: [] };
  const plan: ImportPlan = {
    added: { watches: [], versions: [], drafts: [], events: [], keyUrls: [], marks: [], issues: [], audits: [] },
    changed: [],
    updated: [],
    settings,
    before: here.settings,
    leftOut: { tokens, drafts: [], watches: [], history, keyUrls: [], contraryKeyUrls: [], audits: [] },
  };
  planWatches(plan, here, file);
  planIssues(plan, here, file);
  planAudits(plan, here, file);

  const keyUrls = new Map(here.keyUrls.map(({ origin, urls }) => [origin, urls]));
  for (const { origin, urls } of file.keyUrls) {
    const own = keyUrls.get(origin);
    if (own && disagree(own, urls)) plan.leftOut.contraryKeyUrls.push(origin);
    if (new Set([...(own ?? []), ...urls].map(({ path }) => path)).size > KEY_URL_LIMIT)
      plan.leftOut.keyUrls.push(origin);
    else if (!own || pairsIn(withKeyUrls(urls, own)) > pairsIn(own))
      plan.added.keyUrls.push({ origin, urls: withKeyUrls(urls, own ?? []) });
  }

  const marks = new Map(here.marks.map((site) => [site.origin, site.marks]));
  for (const { origin, marks: offered } of file.marks) {
    const own = marks.get(origin) ?? [];
    const added = offered.filter((mark) => !own.some((each) => isSameMark(each, mark)));
    if (added.length > 0) plan.added.marks.push({ origin, marks: [...own, ...added] });
  }

  const drafts = new Map(here.drafts.map((draft) => [draft.origin, draft]));
  for (const draft of file.drafts) {
    const kept = drafts.get(draft.origin);
    drafts.set(draft.origin, kept ?? draft);
    if (!kept) plan.added.drafts.push(draft);
    else if (kept.text !== draft.text) plan.leftOut.drafts.push(draft.origin);
  }
  return plan;
}

export function isWholeImport({ leftOut }: ImportPlan): boolean {
  const { history, ...others } = leftOut;
  return Object.values({ ...history, ...others }).every(({ length }) => length === 0);
}

export function describeImport({ added, changed, settings, before, leftOut }: ImportPlan): string {
  const amounts = Object.entries({
    'watched site': added.watches.length,
    version: added.versions.length,
    draft: added.drafts.length,
    token: settings.ownTokens.length - before.ownTokens.length,
    'paused site': settings.pausedHosts.length - before.pausedHosts.length,
  }).flatMap(([name, amount]) => (amount > 0 ? count(amount, name) : []));
  const sentences = [
    amounts.length > 0 && `Added ${listSome(amounts, amounts.length)}.`,
    changed.length > 0 &&
      `The robots.txt of ${listSome(changed)} changed between the file’s history and yours; see Sites.`,
    leftOut.watches.length > 0 &&
      `${formatNumber(WATCH_LIMIT)} watched sites is the limit, so these were left out, with their history: ${listSome(leftOut.watches, 10)}.`,
    added.keyUrls.length > 0 && `Added key URLs for ${count(added.keyUrls.length, 'site')}.`,
    added.audits.length > 0 && `Added audits of ${count(added.audits.length, 'site')}.`,
    leftOut.audits.length > 0 &&
      `A site keeps ${AUDITS_KEPT} audits, so some of ${listSome(leftOut.audits)} were not added.`,
    added.marks.length > 0 && `Added what is marked as intended on ${count(added.marks.length, 'site')}.`,
    leftOut.contraryKeyUrls.length > 0 &&
      `Some key URLs for ${listSome(leftOut.contraryKeyUrls)} disagree with yours, and yours stand.`,
    leftOut.keyUrls.length > 0 &&
      `The key URLs for ${listSome(leftOut.keyUrls)} would pass the limit, and were not added.`,
    settings.checkFrequency !== before.checkFrequency &&
      `Watched sites are now checked ${FREQUENCY_LABELS[settings.checkFrequency]}.`,
    settings.bot !== before.bot && `The bot is now ${settings.bot}, in place of ${before.bot}.`,
    settings.mode !== before.mode &&
      `Pages are now checked ${settings.mode === 'automatic' ? 'as you browse' : 'only when you open the popup'}.`,
    settings.pageRequests !== before.pageRequests &&
      `The popup now ${settings.pageRequests === 'on-open' ? 'may check a page signed out by itself' : 'checks a page signed out only on your click'}.`,
    leftOut.tokens.length > 0 &&
      `${OWN_TOKEN_LIMIT} own tokens is the limit, so these were not added: ${leftOut.tokens.join(', ')}.`,
    ...Object.entries(leftOut.history).map(([reason, sites]) => {
      const amount = count(
        sites.reduce((sum, { records }) => sum + records, 0),
        'version or event',
        'versions or events',
      );
      const why = WHY_LEFT_OUT[reason as keyof typeof WHY_LEFT_OUT];
      return sites.length > 0 && `Left out ${amount} of ${listSome(sites.map(({ origin }) => origin))}: ${why}.`;
    }),
    leftOut.drafts.length > 0 &&
      `For ${listSome(leftOut.drafts, leftOut.drafts.length)} your current draft was kept; delete it and import again to take the file’s.`,
  ];
  return sentences.filter(Boolean).join(' ') || 'Imported, with no new site, version or draft.';
}
