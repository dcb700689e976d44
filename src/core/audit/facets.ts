// How much of a search bot's crawling goes to sorted and filtered copies of pages, and the rules that would end it.

import type { Bot } from '../bots/bot';
import { botNamed } from '../bots/lookup';
import { rulesAreKnown } from '../crawl/file-status';
import { judgeFor } from '../crawl/judge';
import { withOnly, withoutQuery } from '../draft/parameters';
import { writeRulesFromExamples } from '../draft/rules-from-examples';
import { getOrInsertComputed } from '../get-or-insert';
import { eachKindOn, type Log } from '../import/logs/log';
import { logsIn } from '../list/listing';
import { stakesOf } from '../list/stakes';
import type { LogTotals } from '../logs/log-totals';
import type { RobotsFile } from '../robots/file';
import { createMatcher } from '../robots/matcher';
import { parseRobots } from '../robots/parse';
import { selectGroups } from '../robots/select-groups';
import type { Task } from '../task';
import { count, formatNumber, formatShare } from '../text/format';
import { say, verbatim } from '../text/sentence';
import { parametersOf } from '../text/url-parts';
import { originOf } from '../urls/web-url';
import { fileInUse, type ListFacts, rulesInUse } from './facts';
import { type AuditResult, type AuditResults, auditIssue } from './results';

/** Only names that are known to sort, filter or track. An unknown parameter may be what names a page. */
const FACET =
  /(^|[\W_])(sort(ing|by|order)?|filters?|facets?)($|[\W_])|^([a-z]*sess(ion)?_?id|order(_?by)?|dir|limit|per_?page|view|colou?r|size|(m(in|ax)_)?price(_\w+)?|brand|material|rating|(in_?)?stock|availability|sid|utm_\w+|\w*clid)(\[\]|%5B%5D)?$/i;

const TELLING_SHARE = 0.2;
const LARGE_SHARE = 0.4;
const FEWEST_HITS = 50;
/** A stray click does not make a URL's parameter one that leads to content. */
const FEWEST_CLICKS_TO_SPARE = 10;
const MOST_PARAMETERS = 10;
const EXAMPLES_EACH = 20;
const PAUSE_EVERY = 256;

interface WeighedUrl {
  url: string;
  weight: number;
}

const mostHitsFirst = (a: { weight: number }, b: { weight: number }): number => b.weight - a.weight;

interface Rules {
  agent: string;
  lines: string[];
  /** Those that they would have stopped. */
  hits: number;
}

function* hitsOn(origin: string, logs: readonly Log[], bot: Bot, isVerified: boolean): Task<WeighedUrl[]> {
  const byUrl = new Map<string, number>();
  for (const log of logs)
    for (const [index, url] of log.list.urls.entries()) {
      if (index % PAUSE_EVERY === 0) yield;
      if (originOf(url) !== origin) continue;
      eachKindOn(log, index, (kind, hits) => {
        if (kind.bot === bot.name && (!isVerified || kind.proof === 'verified'))
          byUrl.set(url, (byUrl.get(url) ?? 0) + hits);
      });
    }
  return [...byUrl].map(([url, weight]) => ({ url, weight }));
}

const sumOf = (urls: readonly WeighedUrl[]): number => urls.reduce((sum, { weight }) => sum + weight, 0);

/** Undefined where the rules would take more than new Disallow lines, or would block a URL that must stay open. */
function* rulesFor(
  file: RobotsFile,
  bot: Bot,
  wasted: Map<string, WeighedUrl[]>,
  mustStay: readonly string[],
): Task<Rules | undefined> {
  const block = [...wasted].flatMap(([name, urls]) =>
    urls.slice(0, EXAMPLES_EACH).map(({ url }) => withOnly(name, url)),
  );
  const before = createMatcher(file, bot);
  const allow = block.map((url) => withoutQuery(url)).filter((url) => before(url).allowed);
  const ticks = new Map([...wasted.keys()].map((name) => [name, true]));
  let edited: RobotsFile;
  try {
    edited = parseRobots(yield* writeRulesFromExamples(file, bot, { block, allow }, { ticks }));
  } catch {
    // The file cannot be edited, or no rule tells these URLs apart. The issue stands without rules.
    return undefined;
  }
  const rulesIn = (each: RobotsFile): string[] =>
    selectGroups(each, bot).groups.flatMap(({ rules }) => rules.map(({ text }) => text));
  const old = new Set(rulesIn(file));
  const now = rulesIn(edited);
  const after = createMatcher(edited, bot);
  if ([...old].some((text) => !now.includes(text))) return undefined;
  for (const [at, url] of mustStay.entries()) {
    if (at % PAUSE_EVERY === 0) yield;
    if (!after(url).allowed && before(url).allowed) return undefined;
  }
  return {
    agent: selectGroups(edited, bot).token ?? '*',
    lines: now.filter((text) => !old.has(text)),
    hits: sumOf([...wasted.values()].flat().filter(({ url }) => !after(url).allowed)),
  };
}

/** The site's URLs whose parameters lead to content. */
function wantedUrls({ origin, evidence: { listing, keyUrls } }: ListFacts): string[] {
  const { clicks, inSitemap } = stakesOf(listing);
  const isWanted = (url: string, index: number): unknown =>
    inSitemap[index] || clicks[index]! >= FEWEST_CLICKS_TO_SPARE || keyUrls.has(url);
  return listing.list.urls.filter((url, index) => isWanted(url, index) && originOf(url) === origin);
}

/** The URLs on facets that may be crawled today, each under the busiest of its facets. */
function* byFacet(facts: ListFacts, crawled: WeighedUrl[], wanted: string[]): Task<Map<string, WeighedUrl[]>> {
  const judge = judgeFor(fileInUse(facts).outcome, botNamed(facts.bot));
  const spared = new Set(wanted.flatMap(parametersOf));
  const byName = new Map<string, WeighedUrl[]>();
  for (const [at, each] of crawled.entries()) {
    if (at % PAUSE_EVERY === 0) yield;
    const names = parametersOf(each.url).filter((name) => FACET.test(name) && !spared.has(name));
    if (names.length > 0 && judge(each.url).state === 'allowed')
      for (const name of names) getOrInsertComputed(byName, name, () => []).push(each);
  }
  const counted = new Set<WeighedUrl>();
  const wasted = new Map<string, WeighedUrl[]>();
  const busiest = [...byName].map(([name, urls]) => ({ name, urls, weight: sumOf(urls) })).sort(mostHitsFirst);
  for (const { name, urls } of busiest.slice(0, MOST_PARAMETERS)) {
    const fresh = urls.filter((each) => !counted.has(each)).sort(mostHitsFirst);
    for (const each of fresh) counted.add(each);
    if (fresh.length > 0) wasted.set(name, fresh);
  }
  return wasted;
}

/** Undefined where facets take too few of the bot's hits. */
function* facetWaste(facts: ListFacts): Task<AuditResult | undefined> {
  if (!rulesAreKnown(fileInUse(facts))) return undefined;
  const bot = botNamed(facts.bot);
  const logs = logsIn(facts.evidence.listing.parts);
  const isVerified = logs.some(({ kinds }) => kinds.some((kind) => kind.bot === bot.name && kind.proof === 'verified'));
  const crawled = yield* hitsOn(facts.origin, logs, bot, isVerified);
  const wanted = wantedUrls(facts);
  const wasted = yield* byFacet(facts, crawled, wanted);
  const counted = new Set([...wasted.values()].flat());
  const [all, hits] = [sumOf(crawled), sumOf([...counted])];
  if (hits < FEWEST_HITS || hits < TELLING_SHARE * all) return undefined;

  const mustStay = [...wanted, ...crawled.filter((each) => !counted.has(each)).map(({ url }) => url)];
  const rules = yield* rulesFor(rulesInUse(facts), bot, wasted, mustStay);
  const check = 'Check that none of these URLs should rank.';
  return auditIssue(facts, {
    issue: 'wasted-crawling',
    variant: hits >= LARGE_SHARE * all && isVerified ? 'large' : undefined,
    title: say`${formatShare(hits, all)} of ${facts.bot}’s crawling goes to sorted or filtered copies of pages`,
    evidence: [
      say`That is ${formatNumber(hits)} of its ${count(all, isVerified ? 'verified hit' : 'hit')} in the log.${isVerified ? '' : ' They were not verified, so some may be an imitator’s.'}`,
    ],
    rows: [...wasted].map(([name, urls]) => say`URLs with ${verbatim(`${name}=`)}: ${count(sumOf(urls), 'hit')}`),
    fix: rules
      ? say`${check} Then add these lines under ${verbatim(`User-agent: ${rules.agent}`)}. They would have stopped ${formatNumber(rules.hits)} of those hits, and block no other URL that we know from the log, the sitemaps or the loaded lists.`
      : say`${check} Then block these parameters in robots.txt.`,
    lines: rules?.lines.join('\n'),
    draftFix: rules && { kind: 'add', bot: facts.bot, lines: rules.lines },
  });
}

/** A parameter that is not known to be a facet is only a note. */
function busyParameter(facts: ListFacts, { all }: LogTotals): AuditResult | undefined {
  const [parameter] = all.parameters;
  if (!parameter || parameter.hits - parameter.blocked < TELLING_SHARE * all.hits) return undefined;
  const share = `${formatShare(parameter.hits, all.hits)} of the ${count(all.hits, 'hit')}`;
  return auditIssue(facts, {
    issue: 'wasted-crawling',
    variant: 'unproved',
    title: say`Much crawling goes to one URL parameter`,
    evidence: [say`${verbatim(`${parameter.name}=`)} is in ${share} of bots.`],
  });
}

export function* wastedCrawling(facts: ListFacts): AuditResults {
  if (facts.logs) yield (yield* facetWaste(facts)) ?? busyParameter(facts, facts.logs);
}
