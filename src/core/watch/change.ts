// What differs in meaning between two versions of a watched file, and what that costs by the site's list.
import { GOOGLEBOT } from '../bots/lookup';
import { type ChangeSummary, summariseChange } from '../compare/change-summary';
import type { Statement, StatementChange } from '../compare/statements';
import { blockingRules, fileOrEmpty, type Versions } from '../compare/versions';
import { describeChange, sayBot } from '../compare/wording';
import { gateOf } from '../crawl/file-status';
import { judgeFor } from '../crawl/judge';
import { isSameOutcome } from '../crawl/snapshot';
import { describeOutcome } from '../crawl/verdict-wording';
import { addImpact, byImpact, describeImpact, noImpact, type RuleImpact, totalImpact } from '../explain/rule-impact';
import { getOrInsertComputed } from '../get-or-insert';
import type { ListStakes } from '../list/stakes';
import { matchedPath } from '../robots/path';
import type { Task } from '../task';
import { count } from '../text/format';
import { joinSentences } from '../text/join-sentences';
import { cite, type Sentence, say, verbatim } from '../text/sentence';
import { hideCredentials } from '../urls/web-url';
import { type Answer, isReturn, isSameRedirect, knownOutcome, type Version, versionsSince } from './history';

const PATHS_KEPT = 100_000;
const PAUSE_EVERY = 1024;

/** What the sources say of a site's listed paths, in a form that the worker can read without the readers of lists. */
export interface ListDigest {
  paths: string[];
  weight?: { unit: string; values: number[] };
  /** The clicks of the period before, where an export has them. A blocked page has lost its clicks already. */
  earlier?: number[];
  /** 1 for a path that a sitemap names. */
  inSitemap?: number[];
  /** Of the whole list, which may hold other hosts too. */
  totals?: { clicks: number; earlierClicks?: number; sitemapUrls: number };
  /** Only the paths with most clicks were kept. */
  isPartial?: true;
}

/** The listed URLs that Googlebot may no longer crawl. */
export interface ListedImpact {
  urls: number;
  /** Absent where they weigh nothing. */
  weight?: { unit: string; amount: number };
  /** The line that blocks most, and how many others block some. */
  line: number;
  otherLines: number;
  isPartial?: true;
}

/** Undefined where the list has no URL of the site. */
export function listDigest(origin: string, urls: readonly string[], stakes: ListStakes): ListDigest | undefined {
  const { clicks, totalClicks, earlierClicks, totalEarlierClicks, unit, inSitemap, sitemapSize } = stakes;
  const clicksAt = (index: number): number => clicks[index] || 0;
  const earlierAt = (index: number): number => earlierClicks[index] || 0;
  const mostAt = (index: number): number => Math.max(clicksAt(index), earlierAt(index));
  const own = [...urls.keys()].filter((index) => urls[index]!.startsWith(`${origin}/`));
  if (own.length === 0) return undefined;
  const isPartial = own.length > PATHS_KEPT;
  if (isPartial) own.sort((a, b) => mostAt(b) - mostAt(a) || inSitemap[b]! - inSitemap[a]!);
  const kept = own.slice(0, PATHS_KEPT);
  return {
    paths: kept.map((index) => matchedPath(urls[index]!)),
    weight: unit === undefined ? undefined : { unit, values: kept.map(clicksAt) },
    earlier: totalEarlierClicks > 0 ? kept.map(earlierAt) : undefined,
    inSitemap: sitemapSize > 0 ? kept.map((index) => inSitemap[index]!) : undefined,
    totals: { clicks: totalClicks, earlierClicks: totalEarlierClicks, sitemapUrls: sitemapSize },
    ...(isPartial && { isPartial }),
  };
}

/** Undefined where no listed URL is newly blocked. */
function* listedImpact({ before, after }: Versions, digest: ListDigest): Task<ListedImpact | undefined> {
  const { paths, weight, isPartial } = digest;
  const was = judgeFor(before, GOOGLEBOT);
  const is = judgeFor(after, GOOGLEBOT);
  const byLine = new Map<number, RuleImpact>();
  for (const [index, path] of paths.entries()) {
    if (index % PAUSE_EVERY === 0) yield;
    const { state, verdict } = is(path);
    if (state !== 'blocked' || was(path).state !== 'allowed') continue;
    const { line } = verdict!.rule!;
    const rule = getOrInsertComputed(byLine, line, () => ({ line, ...noImpact() }));
    addImpact(rule, 1, weight?.values[index] ?? 0);
  }
  const rules = [...byLine.values()].sort(byImpact);
  const total = totalImpact(rules);
  // Where clicks are lost, only the lines that cost some are counted.
  const [worst, ...others] = rules.filter((rule) => total.weight === 0 || rule.weight > 0);
  if (!worst) return undefined;
  const lost = weight && total.weight > 0 ? { unit: weight.unit, amount: total.weight } : undefined;
  return { urls: total.urls, weight: lost, line: worst.line, otherLines: others.length, isPartial };
}

export function describeNewlyBlocked({ urls, weight, line, otherLines, isPartial }: ListedImpact): string {
  const impact = describeImpact({ urls, weight: weight?.amount ?? 0 }, weight?.unit, weight ? 'URL' : 'listed URL');
  const others = otherLines > 0 ? ` and ${count(otherLines, 'other')}` : '';
  return `${isPartial ? 'At least ' : ''}${impact} ${urls === 1 ? 'is' : 'are'} newly blocked by line ${line}${others}`;
}

export interface Change {
  words: Sentence;
  /** The `firstSeen` of the version whose rules were compared, if any were. */
  from?: number;
  isSitemapOnly: boolean;
  /** It only returns to a recent version, or only changes a Sitemap line. */
  isMinor: boolean;
}

/** Reads after "robots.txt is". */
export function describeState({ status, outcome }: Answer): string {
  const code = 'status' in outcome ? ` (${outcome.status})` : '';
  switch (status) {
    case 'file':
      return 'a file';
    case 'web-page':
      return 'a web page';
    case 'none':
      return outcome.kind === 'too-many-redirects' ? 'lost in redirects' : `missing${code}`;
    case 'failing':
      return `unreachable${code}`;
    case 'withheld': {
      // If the outcome does not say what withheld it, a redirect to a login did.
      const gate = gateOf({ outcome });
      if (gate === 'bot-check') return 'behind a bot check';
      if (gate === 'refusal') return `refused${code}`;
      return gate && outcome.kind === 'missing' ? `behind a login${code}` : 'behind a login';
    }
  }
}

/** A few words for what came in place of a file. */
export function describeAnswer(answer: Answer): string {
  const isGate = answer.status === 'withheld' || answer.status === 'web-page';
  return isGate ? `robots.txt is ${describeState(answer)}` : describeOutcome(answer.outcome);
}

export const describeRedirect = (host: string): Sentence => say`robots.txt redirects to ${verbatim(host, 80)}`;

function describeTurn(before: Version, after: Version): Sentence {
  const was = `robots.txt was ${describeState(before)}`;
  return [after.status === 'file' ? `${was}, and can now be read` : `${was}, and is now ${describeState(after)}`];
}

const STATEMENT_NAMES: Record<Statement['kind'], string> = {
  sitemap: 'Sitemap',
  'crawl-delay': 'Crawl-delay',
  preference: 'preference',
};

function describeStatements(changes: readonly StatementChange[]): Sentence[] {
  return [...Map.groupBy(changes, ({ kind }) => kind)].map(([kind, same]) => {
    const added = same.filter(({ isAdded }) => isAdded).length;
    const removed = same.length - added;
    const verb = added === 0 ? 'removed' : removed === 0 ? 'added' : 'changed';
    const amount = Math.max(added, removed);
    return [`${count(amount, `${STATEMENT_NAMES[kind]} line`)} ${amount === 1 ? 'was' : 'were'} ${verb}`];
  });
}

/** A launch frees a bot too, and is said to be that. */
function describeLostRules({ freedFor, openedTo }: ChangeSummary, before: Version): Sentence | undefined {
  const [freed] = freedFor.filter((name) => !openedTo.includes(name));
  if (freed !== GOOGLEBOT.name) return freed === undefined ? undefined : say`${sayBot(freed)} has lost all its rules`;
  const [first, ...others] = blockingRules(fileOrEmpty(before.outcome), GOOGLEBOT);
  const more = others.length > 0 ? ` and ${count(others.length, 'more', 'more')}` : '';
  return say`Googlebot has lost all its rules: ${cite(hideCredentials(first!.text))}${more}`;
}

/** That the whole site is blocked or allowed needs no rule beside it. */
function describeFirstRule({ causes: [cause], total }: ChangeSummary): Sentence | undefined {
  if (!cause || cause.isWholeSite) return undefined;
  const more = total > 1 ? `, among ${count(total, 'changed rule')}` : '';
  return say`${cite(cause.rule.text)} ${cause.isAdded ? 'is new' : 'no longer applies'}${more}`;
}

interface RuleChange {
  sentences: (Sentence | undefined | false)[];
  isSitemapOnly: boolean;
}

/** Undefined where the two are proved to mean the same. */
function* ruleChange(before: Version, after: Version, digest?: ListDigest): Task<RuleChange | undefined> {
  const versions = { before: before.outcome, after: after.outcome };
  if (isSameOutcome(versions.before, versions.after)) return undefined;
  const summary = yield* summariseChange(versions, { causeLimit: 1 });
  const { statements } = summary;
  const hasFlips = summary.total > 0 || !summary.complete;
  if (!hasFlips && statements.length === 0) return undefined;
  const impact = hasFlips && digest && (yield* listedImpact(versions, digest));
  const lostRules = describeLostRules(summary, before);
  return {
    sentences: [
      impact && [describeNewlyBlocked(impact)],
      lostRules,
      // A row or a notification may show only the start.
      hasFlips && describeChange(summary, 'live', { flipsFirst: true }),
      !impact && !lostRules && describeFirstRule(summary),
      ...describeStatements(statements),
    ],
    isSitemapOnly: !hasFlips && statements.every(({ kind }) => kind === 'sitemap'),
  };
}

const DRAFT_WORDS = { shipped: 'Your draft is live', 'rolled-back': 'Your draft is no longer live' };

/** `before` and `after` are confirmed versions of this history. Undefined where nothing differs. */
export function* changeBetween(
  versions: readonly Version[],
  before: Version,
  after: Version,
  digest?: ListDigest,
): Task<Change | undefined> {
  // A file that was withheld meanwhile is compared with the last one that we read.
  const compared = knownOutcome(after) && versionsSince(versions, before.firstSeen + 1).before;
  const rules = compared && (yield* ruleChange(compared, after, digest));
  const turn = before.status !== after.status && describeTurn(before, after);
  const redirect =
    !isSameRedirect(before, after) &&
    (after.redirectsTo ? describeRedirect(after.redirectsTo) : say`robots.txt no longer redirects to another host`);
  if (!rules && !turn && !redirect) return undefined;
  const isSitemapOnly = Boolean(rules?.isSitemapOnly) && !turn && !redirect;
  const draft = after.draft && [DRAFT_WORDS[after.draft]];
  return {
    words: joinSentences([draft, turn, ...(rules?.sentences ?? []), redirect], '. '),
    from: compared?.firstSeen,
    isSitemapOnly,
    isMinor: isSitemapOnly || isReturn(versions, before, after),
  };
}
