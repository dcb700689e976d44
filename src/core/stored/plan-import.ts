// What an import adds to this browser's records, and what it says of that.
import { isSameMark } from '../issues/intended';
import { FREQUENCY_LABELS } from '../settings/check-frequency';
import { withOwnTokens } from '../settings/own-tokens';
import { OWN_TOKEN_LIMIT, type Settings, withPausedHosts } from '../settings/settings';
import { count, formatNumber, listSome } from '../text/format';
import { KEY_URL_LIMIT, type KeyUrl, withKeyUrls } from '../watch/key-urls';
import type { Watch } from '../watch/records';
import { WATCH_LIMIT } from '../watch/schedule';
import { AUDITS_KEPT, noAudits } from './audit-record';
import { type History, mergeHistory, mergeIssues } from './merge-history';
import { bySite, type UserData, type UserRecords } from './stores';

/** What an import writes. It deletes nothing: it adds records and key URLs, and marks changes as unseen. */
export interface ImportPlan {
  /** A record replaces the one of its site. */
  added: UserRecords;
  /** Sites that were watched already, with a change unseen or with options from the file. */
  updated: Map<string, Watch>;
  settings: Settings;
  /** In sentences. */
  done: string[];
  leftOut: string[];
}

/** Each site's record in the file, with the one here. */
function pairsOf<Item extends { origin: string }>(here: Item[], file: Item[]): [offered: Item, own?: Item][] {
  const own = bySite(here);
  return [...bySite(file)].map(([origin, [offered]]) => [offered!, own.get(origin)?.[0]]);
}

export function mergeSettings(here: Settings, file: Settings): Settings {
  return {
    ...file,
    ownTokens: withOwnTokens(here.ownTokens, file.ownTokens).ownTokens,
    pausedHosts: withPausedHosts(here.pausedHosts, file.pausedHosts),
    // The file may be a colleague's, or too old to hold a name and a logo.
    preparedBy: here.preparedBy || file.preparedBy,
    logo: here.logo || file.logo,
  };
}

function describeSettings(
  { done, leftOut }: ImportPlan,
  { settings: here }: UserData,
  { settings: file }: UserData,
): void {
  if (file.checkFrequency !== here.checkFrequency)
    done.push(`Watched sites are now checked ${FREQUENCY_LABELS[file.checkFrequency]}.`);
  if (file.bot !== here.bot) done.push(`The bot is now ${file.bot}, in place of ${here.bot}.`);
  if (file.mode !== here.mode)
    done.push(`Pages are now checked ${file.mode === 'automatic' ? 'as you browse' : 'only when you open the popup'}.`);
  if (file.pageRequests !== here.pageRequests)
    done.push(
      `The popup now tests the live URL ${file.pageRequests === 'on-open' ? 'by itself' : 'only on your click'}.`,
    );
  const tokens = withOwnTokens(here.ownTokens, file.ownTokens).leftOut;
  if (tokens[0])
    leftOut.push(`${OWN_TOKEN_LIMIT} own tokens is the limit, so these were not added: ${tokens.join(', ')}.`);
}

function planWatches({ added, updated, leftOut }: ImportPlan, here: UserRecords, file: UserRecords): void {
  const refused: string[] = [];
  for (const [offered, own] of pairsOf(here.watches, file.watches)) {
    const { origin, label, skipsPages } = offered;
    if (!own && here.watches.length + added.watches.length < WATCH_LIMIT) added.watches.push(offered);
    else if (!own) refused.push(origin);
    else if ((label && !own.label) || (skipsPages && !own.skipsPages))
      updated.set(origin, { ...own, label: own.label ?? label, skipsPages: own.skipsPages ?? skipsPages });
  }
  if (refused[0])
    leftOut.push(
      `${formatNumber(WATCH_LIMIT)} watched sites is the limit, so these were left out, with their history: ${listSome(refused, 10)}.`,
    );
}

const WHY_LEFT_OUT = {
  overlapping: 'this browser has its own history for that time, and takes only what came before it',
  pastLimit: 'they did not fit a site’s history, and yours were all kept',
  unwatched: 'neither you nor the file watch the site',
};

function historiesIn(records: UserRecords): (origin: string) => History {
  const [versions, events] = [bySite(records.versions), bySite(records.events)];
  return (origin) => ({ versions: versions.get(origin) ?? [], events: events.get(origin) ?? [] });
}

function planHistories({ added, updated, done, leftOut }: ImportPlan, here: UserRecords, file: UserRecords): void {
  const [watched, offered] = [bySite([...here.watches, ...added.watches]), bySite(file.watches)];
  const [historyHere, historyInFile] = [historiesIn(here), historiesIn(file)];
  const changed: string[] = [];
  const losses: ({ origin: string } & Partial<Record<keyof typeof WHY_LEFT_OUT, number>>)[] = [];
  for (const [origin, records] of bySite([...file.versions, ...file.events])) {
    const [watch] = watched.get(origin) ?? [];
    if (!watch) {
      if (!offered.has(origin)) losses.push({ origin, unwatched: records.length });
      continue;
    }
    const { versions, events, missed, ...lost } = mergeHistory(historyHere(origin), historyInFile(origin));
    added.versions.push(...versions);
    added.events.push(...events);
    losses.push({ origin, ...lost });
    if (!missed) continue;
    changed.push(origin);
    const unseenChangeAt = Math.min(missed.at, watch.unseenChangeAt || missed.at);
    updated.set(origin, { ...(updated.get(origin) ?? watch), unseenChangeAt });
  }
  if (changed[0])
    done.push(`The robots.txt of ${listSome(changed)} changed between the file’s history and yours; see Sites.`);
  for (const reason of ['overlapping', 'pastLimit', 'unwatched'] as const) {
    const sites = losses.filter((site) => site[reason]);
    const amount = sites.reduce((sum, site) => sum + site[reason]!, 0);
    const names = listSome(sites.map(({ origin }) => origin));
    if (amount > 0)
      leftOut.push(
        `Left out ${count(amount, 'version or event', 'versions or events')} of ${names}: ${WHY_LEFT_OUT[reason]}.`,
      );
  }
}

/** A site that was watched here keeps what this browser last saw of it. */
function planIssues({ added }: ImportPlan, here: UserRecords, file: UserRecords): void {
  const [watched, versions] = [bySite([...here.watches, ...added.watches]), bySite(here.versions)];
  for (const [offered, own] of pairsOf(here.issues, file.issues)) {
    const merged = own ? mergeIssues(own, offered, versions.get(own.origin)?.[0]?.firstSeen ?? 0) : offered;
    if (merged !== own && watched.has(offered.origin)) added.issues.push(merged);
  }
}

const pairsIn = (urls: readonly KeyUrl[]): number => urls.flatMap(({ bots }) => bots).length;

function disagree(own: readonly KeyUrl[], offered: readonly KeyUrl[]): boolean {
  const byPath = Map.groupBy(own, ({ path }) => path);
  return offered.some(({ path, mustBe, bots }) =>
    byPath.get(path)?.some((url) => url.mustBe !== mustBe && url.bots.some((bot) => bots.includes(bot))),
  );
}

function planKeyUrls({ added, done, leftOut }: ImportPlan, here: UserRecords, file: UserRecords): void {
  const contrary: string[] = [];
  const tooMany: string[] = [];
  for (const [{ origin, urls }, site] of pairsOf(here.keyUrls, file.keyUrls)) {
    const own = site?.urls ?? [];
    if (disagree(own, urls)) contrary.push(origin);
    if (new Set([...own, ...urls].map(({ path }) => path)).size > KEY_URL_LIMIT) tooMany.push(origin);
    else if (!site || pairsIn(withKeyUrls(urls, own)) > pairsIn(own))
      added.keyUrls.push({ origin, urls: withKeyUrls(urls, own) });
  }
  if (added.keyUrls[0]) done.push(`Added key URLs for ${count(added.keyUrls.length, 'site')}.`);
  if (contrary[0]) leftOut.push(`Some key URLs for ${listSome(contrary)} disagree with yours, and yours stand.`);
  if (tooMany[0]) leftOut.push(`The key URLs for ${listSome(tooMany)} would pass the limit, and were not added.`);
}

/** This browser's own audits and notes all stay. */
function planAudits({ added, done, leftOut }: ImportPlan, here: UserRecords, file: UserRecords): void {
  const lacking = <Item extends { id: string }>(own: Item[], offered: Item[]): Item[] =>
    offered.filter(({ id }) => !own.some((each) => each.id === id));
  const tooMany: string[] = [];
  for (const [offered, own = noAudits(offered.origin)] of pairsOf(here.audits, file.audits)) {
    const others = offered.audits.filter(({ at }) => !own.audits.some((each) => each.at === at));
    const audits = others.slice(0, AUDITS_KEPT - own.audits.length);
    const [choices, notes] = [lacking(own.leftOut, offered.leftOut), lacking(own.notes, offered.notes)];
    if (audits.length < others.length) tooMany.push(own.origin);
    if (audits.length + choices.length + notes.length > 0)
      added.audits.push({
        origin: own.origin,
        audits: [...own.audits, ...audits].sort((a, b) => b.at - a.at),
        leftOut: [...own.leftOut, ...choices],
        notes: [...own.notes, ...notes],
      });
  }
  if (added.audits[0]) done.push(`Added audits of ${count(added.audits.length, 'site')}.`);
  if (tooMany[0]) leftOut.push(`A site keeps ${AUDITS_KEPT} audits, so some of ${listSome(tooMany)} were not added.`);
}

function planMarks({ added, done }: ImportPlan, here: UserRecords, file: UserRecords): void {
  for (const [{ origin, marks }, site] of pairsOf(here.marks, file.marks)) {
    const own = site?.marks ?? [];
    const others = marks.filter((mark) => !own.some((each) => isSameMark(each, mark)));
    if (others.length > 0) added.marks.push({ origin, marks: [...own, ...others] });
  }
  if (added.marks[0]) done.push(`Added what is marked as intended on ${count(added.marks.length, 'site')}.`);
}

function planDrafts({ added, leftOut }: ImportPlan, here: UserRecords, file: UserRecords): void {
  const kept: string[] = [];
  for (const [offered, own] of pairsOf(here.drafts, file.drafts)) {
    if (!own) added.drafts.push(offered);
    else if (own.text !== offered.text) kept.push(own.origin);
  }
  if (kept[0])
    leftOut.push(
      `For ${listSome(kept, kept.length)} your current draft was kept; delete it and import again to take the file’s.`,
    );
}

const STEPS = [
  planWatches,
  planHistories,
  planIssues,
  planKeyUrls,
  planAudits,
  planMarks,
  planDrafts,
  describeSettings,
];

export function planImport(here: UserData, file: UserData): ImportPlan {
  const settings = mergeSettings(here.settings, file.settings);
  const added = { watches: [], versions: [], drafts: [], events: [], keyUrls: [], marks: [], issues: [], audits: [] };
  const plan: ImportPlan = { added, updated: new Map(), settings, done: [], leftOut: [] };
  for (const step of STEPS) step(plan, here, file);
  const amounts = Object.entries({
    'watched site': added.watches.length,
    version: added.versions.length,
    draft: added.drafts.length,
    token: settings.ownTokens.length - here.settings.ownTokens.length,
    'paused site': settings.pausedHosts.length - here.settings.pausedHosts.length,
  }).flatMap(([name, amount]) => (amount > 0 ? count(amount, name) : []));
  if (amounts[0]) plan.done.unshift(`Added ${listSome(amounts, amounts.length)}.`);
  return plan;
}

export const isWholeImport = ({ leftOut }: ImportPlan): boolean => leftOut.length === 0;

export const describeImport = ({ done, leftOut }: ImportPlan): string =>
  [...done, ...leftOut].join(' ') || 'Imported, with no new site, version or draft.';
