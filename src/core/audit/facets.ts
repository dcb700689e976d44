// How much of a search bot's crawling goes to sorted and filtered copies of pages, and the rules that would end it.

import type { Bot } from '../bots/bot';
import { fileOrEmpty } from '../compare/versions';
import { judgeFor } from '../crawl/judge';
import type { Snapshot } from '../crawl/snapshot';
import { withOnly, withoutQuery } from '../draft/parameters';
import { writeRulesFromExamples } from '../draft/rules-from-examples';
import { getOrInsertComputed } from '../get-or-insert';
import { eachKindOn, type Log } from '../import/logs/log';
import type { RobotsFile } from '../robots/file';
import { createMatcher } from '../robots/matcher';
import { parseRobots } from '../robots/parse';
import { selectGroups } from '../robots/select-groups';
import type { Task } from '../task';
import { count, formatNumber, formatShare } from '../text/format';
import { say, verbatim } from '../text/sentence';
import { parametersOf } from '../text/url-parts';
import { originOf } from '../urls/web-url';
import type { ListFacts } from './facts';
import { type AuditResults, auditIssue } from './results';

/** Only names that are known to sort, filter or track. An unknown parameter may be what names a page. */
const FACET =
  /(^|[\W_])(sort(ing|by|order)?|filters?|facets?)($|[\W_])|^([a-z]*sess(ion)?_?id|order(_?by)?|dir|limit|per_?page|view|colou?r|size|(m(in|ax)_)?price(_\w+)?|brand|material|rating|(in_?)?stock|availability|sid|utm_\w+|\w*clid)(\[\]|%5B%5D)?$/i;

const TELLING_SHARE = 0.2;
const LARGE_SHARE = 0.4;
const FEWEST_HITS = 50;
const MOST_PARAMETERS = 10;
const EXAMPLES_EACH = 20;
const PAUSE_EVERY = 256;

interface WeighedUrl {
  url: string;
  weight: number;
}

const mostHitsFirst = (a: { weight: number }, b: { weight: number }): number => b.weight - a.weight;

export interface Facets {
  /** Whether only verified hits are counted. */
  isVerified: boolean;
  /** The bot's hits on the site. */
  all: number;
  /** Those on facets that may be crawled today. */
  hits: number;
  /** Each hit counts for the busiest of its URL's facets, so these add up to `hits`. */
  parameters: { name: string; hits: number }[];
  /** Absent where no rule would spare every page that is wanted. */
  rules?: { agent: string; lines: string[]; hits: number };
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
): Task<Facets['rules']> {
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

/** `wanted` are the URLs that have visits, are in a sitemap or are key URLs. No parameter of theirs is a facet. */
export function* findFacets(
  { origin, outcome }: Snapshot,
  logs: readonly Log[],
  bot: Bot,
  wanted: readonly string[],
): Task<Facets | undefined> {
  const isVerified = logs.some(({ kinds }) => kinds.some((kind) => kind.bot === bot.name && kind.proof === 'verified'));
  const crawled = yield* hitsOn(origin, logs, bot, isVerified);
  const own = wanted.filter((url) => originOf(url) === origin);
  const spared = new Set(own.flatMap(parametersOf));
  const byName = new Map<string, WeighedUrl[]>();
  for (const [at, each] of crawled.entries()) {
    if (at % PAUSE_EVERY === 0) yield;
    const names = parametersOf(each.url).filter((name) => FACET.test(name) && !spared.has(name));
    if (names.length > 0 && judgeFor(outcome, bot)(each.url).state === 'allowed')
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
  const all = sumOf(crawled);
  const hits = sumOf([...counted]);
  if (hits < FEWEST_HITS || hits < TELLING_SHARE * all) return undefined;
  const mustStay = [...own, ...crawled.filter((each) => !counted.has(each)).map(({ url }) => url)];
  return {
    isVerified,
    all,
    hits,
    parameters: [...wasted].map(([name, urls]) => ({ name, hits: sumOf(urls) })),
    rules: yield* rulesFor(fileOrEmpty(outcome), bot, wasted, mustStay),
  };
}

export function* facetWaste(facts: ListFacts): AuditResults {
  if (!facts.facets) return;
  const { isVerified, all, hits, parameters, rules } = facts.facets;
  const check = 'Check that none of these URLs should rank.';
  yield auditIssue(facts, {
    issue: 'wasted-crawling',
    variant: hits >= LARGE_SHARE * all && isVerified ? 'large' : undefined,
    title: say`${formatShare(hits, all)} of ${facts.bot}’s crawling goes to sorted or filtered copies of pages`,
    evidence: [
      say`That is ${formatNumber(hits)} of its ${count(all, isVerified ? 'verified hit' : 'hit')} in the log.${isVerified ? '' : ' They were not verified, so some may be an imitator’s.'}`,
    ],
    rows: parameters.map(({ name, hits: own }) => say`${verbatim(`${name}=`)}: ${count(own, 'hit')}`),
    fix: rules
      ? say`${check} Then add these lines under ${verbatim(`User-agent: ${rules.agent}`)}. They would have stopped ${formatNumber(rules.hits)} of those hits, and block no other URL that we know from the log, the sitemaps or the loaded lists.`
      : say`${check} Then block these parameters in robots.txt.`,
    lines: rules?.lines.join('\n'),
    draftFix: rules && { kind: 'add', bot: facts.bot, lines: rules.lines },
  });
}
