import { type Bot, PURPOSES, type Purpose, serves } from '../bots/bot';
import { isCounted } from '../bots/counted-bots';
import { ANY_BOT, botNamed, isControlToken, unknownTokens } from '../bots/lookup';
import { isMisspelt } from '../bots/meant-agents';
import { WELL_KNOWN_BOTS } from '../bots/sent-user-agents';
import { BOTS } from '../bots/table';
import type { Fetch } from '../crawl/file-status';
import { type CrawlState, fileOf, judgeByFetch, worstFirst } from '../crawl/judge';
import { decidedBy } from '../crawl/verdict-wording';
import { type Preference, preferenceKind, statedPreferences } from '../explain/preferences';
import type { RobotsFile } from '../robots/file';
import { listSome } from '../text/format';
import { quote } from '../text/sentence';

/** Lists of bad bots run to thousands of names, and nobody reads that far. */
const UNKNOWN_TOKEN_LIMIT = 300;

interface BotRow {
  name: string;
  state: CrawlState;
  line?: number;
  isUncertain: boolean;
  /** Whether no group of the file applies to it. */
  isOutOfReach: boolean;
  decidedBy: string;
}

export interface BotGroup {
  /** `unlisted`: tokens that only the file names. */
  kind: Purpose | 'unlisted';
  /** The exceptions come first. */
  rows: BotRow[];
  /** How many differ from the group's usual answer. */
  exceptions: number;
  /** Worst first. */
  counts: [CrawlState, number][];
  /** How many more names the file has than are listed. */
  omitted: number;
}

/** All bots as plain data, for a view. */
export interface AllBotsReport {
  /** The bots that people ask about, which are always named. */
  wellKnown: BotRow[];
  groups: BotGroup[];
  /** The answer that all bots share, if there is one, and those that the * group does not apply to. */
  agreed?: { state: CrawlState; outOfReach: string[] };
  preferences: { line: number; text: string; scope: string }[];
}

function groupOf(kind: BotGroup['kind'], all: BotRow[], file?: RobotsFile, omitted = 0): BotGroup {
  const counted = all.filter(({ name }) => isCounted(botNamed(name), file));
  const byState = Map.groupBy(counted.toSorted(worstFirst), ({ state }) => state);
  const counts = [...byState].map(([state, { length }]): [CrawlState, number] => [state, length]);
  const usual = counts.reduce((most, each) => (each[1] >= most[1] ? each : most), ['allowed', 0])[0];
  // A list of AI bots to block is never whole, so one that it misses is no news.
  const isNews = ({ state }: BotRow): boolean => state !== usual && !(state === 'allowed' && kind.startsWith('ai-'));
  const exceptions = all.filter((row) => row.isUncertain || (isNews(row) && counted.includes(row)));
  return { kind, rows: [...new Set([...exceptions, ...all])], exceptions: exceptions.length, counts, omitted };
}

function agreement(groups: readonly BotGroup[], state: CrawlState): AllBotsReport['agreed'] {
  const rows = groups.flatMap((group) => group.rows);
  const others = rows.filter((row) => row.state !== state);
  const isOpen = groups.some(({ omitted }) => omitted > 0) || rows.some(({ isUncertain }) => isUncertain);
  if (isOpen || !others.every(({ isOutOfReach }) => isOutOfReach)) return undefined;
  return { state, outOfReach: others.map(({ name }) => name).filter((name) => !isControlToken(botNamed(name))) };
}

function scopeOf({ record, agents }: Preference): string {
  // A group may name thousands, and only three are shown.
  const names = agents.map(({ value }, at) => (at < 3 ? quote(value) : ''));
  if (names.length > 0) return `for ${listSome(names)}`;
  return preferenceKind(record) === 'license' ? 'for the whole site' : 'in no group';
}

export function allBotsReport(fetch: Fetch, url: string, ownTokens: readonly string[]): AllBotsReport {
  const file = fileOf(fetch.outcome);
  function rowOf(bot: Bot): BotRow {
    const crawl = judgeByFetch(fetch, bot)(url);
    return {
      name: bot.name,
      state: crawl.state,
      line: crawl.verdict?.rule?.line,
      isUncertain: crawl.uncertainty !== undefined,
      isOutOfReach: crawl.verdict?.reason === 'no-group',
      decidedBy: decidedBy(crawl, fetch.outcome, bot),
    };
  }
  const listed = [...BOTS, ANY_BOT, ...ownTokens.map(botNamed)];
  const rowsFor = (purpose: Purpose): BotRow[] => listed.filter((bot) => serves(bot, purpose)).map(rowOf);
  const own = new Set(ownTokens.map((token) => token.toLowerCase()));
  // A misspelt token is no bot, and the linter reports it.
  const tokens = (file ? unknownTokens(file) : []).filter((each) => !own.has(each.toLowerCase()) && !isMisspelt(each));
  const unlisted = tokens.slice(0, UNKNOWN_TOKEN_LIMIT).map(botNamed).map(rowOf);
  const groups = [
    ...(Object.keys(PURPOSES) as Purpose[]).map((purpose) => groupOf(purpose, rowsFor(purpose), file)),
    groupOf('unlisted', unlisted, file, tokens.length - unlisted.length),
  ].filter(({ rows }) => rows.length > 0);
  const preferences = file ? statedPreferences(file) : [];
  return {
    wellKnown: WELL_KNOWN_BOTS.map(rowOf),
    groups,
    agreed: agreement(groups, rowOf(ANY_BOT).state),
    preferences: preferences.map((each) => ({ line: each.record.line, text: each.record.text, scope: scopeOf(each) })),
  };
}
