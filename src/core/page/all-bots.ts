import { type Bot, PURPOSES, type Purpose, serves } from '../bots/bot';
import { isCounted } from '../bots/counted-bots';
import { ANY_BOT, botLabel, botNamed, isControlToken, unknownTokens } from '../bots/lookup';
import { isMisspelt } from '../bots/misspelt';
import { WELL_KNOWN_BOTS } from '../bots/sent-user-agents';
import { BOTS } from '../bots/table';
import type { RuleLine } from '../compare/change-summary';
import { fileOrEmpty } from '../compare/versions';
import type { Fetch } from '../crawl/file-status';
import { CRAWL_STATES, type Crawl, type CrawlState, fileOf, judgeByFetch } from '../crawl/judge';
import { decidedBy } from '../crawl/verdict-wording';
import { type Preference, preferenceKind, statedPreferences } from '../explain/preferences';
import type { RobotsFile } from '../robots/file';
import { formatNumber, listSome } from '../text/format';
import { quote } from '../text/sentence';

/** Lists of bad bots run to thousands of names, and nobody reads that far. */
const UNKNOWN_TOKEN_LIMIT = 300;

export interface BotVerdict {
  bot: Bot;
  crawl: Crawl;
}

export interface BotGroup {
  /** `unlisted`: tokens that only the file names. */
  kind: Purpose | 'unlisted';
  /** The exceptions come first. */
  verdicts: BotVerdict[];
  /** How many differ from the group's usual answer. */
  exceptions: number;
  /** Worst first. */
  counts: [CrawlState, number][];
  /** How many more names the file has than are listed. */
  omitted: number;
}

function groupOf(kind: BotGroup['kind'], verdicts: BotVerdict[], file?: RobotsFile, omitted = 0): BotGroup {
  const counted = verdicts.filter(({ bot }) => isCounted(bot, file));
  const counts = CRAWL_STATES.map((state): [CrawlState, number] => [
    state,
    counted.filter(({ crawl }) => crawl.state === state).length,
  ]).filter(([, amount]) => amount > 0);
  const usual = counts.reduce((most, each) => (each[1] >= most[1] ? each : most), ['allowed', 0])[0];
  // A list of AI bots to block is never whole, so one that it misses is no news.
  const isNews = ({ state }: Crawl): boolean => state !== usual && !(state === 'allowed' && kind.startsWith('ai-'));
  const isException = ({ bot, crawl }: BotVerdict): boolean =>
    crawl.uncertainty !== undefined || (isNews(crawl) && isCounted(bot, file));
  const exceptions = verdicts.filter(isException);
  const rest = verdicts.filter((verdict) => !isException(verdict));
  return { kind, verdicts: [...exceptions, ...rest], exceptions: exceptions.length, counts, omitted };
}

export function allBots(fetch: Fetch, url: string, ownTokens: readonly string[]): BotGroup[] {
  const file = fileOf(fetch.outcome);
  const judged = (bots: Bot[]): BotVerdict[] => bots.map((bot) => ({ bot, crawl: judgeByFetch(fetch, bot)(url) }));
  const listed = judged([...BOTS, ANY_BOT, ...ownTokens.map(botNamed)]);
  const own = new Set(ownTokens.map((token) => token.toLowerCase()));
  const unknown = (file ? unknownTokens(file) : []).filter(
    // A misspelt token is no bot, and the linter reports it.
    (token) => !own.has(token.toLowerCase()) && !isMisspelt(token),
  );
  return [
    ...(Object.keys(PURPOSES) as Purpose[]).map((purpose) =>
      groupOf(
        purpose,
        listed.filter(({ bot }) => serves(bot, purpose)),
        file,
      ),
    ),
    groupOf(
      'unlisted',
      judged(unknown.slice(0, UNKNOWN_TOKEN_LIMIT).map(botNamed)),
      file,
      Math.max(0, unknown.length - UNKNOWN_TOKEN_LIMIT),
    ),
  ].filter(({ verdicts }) => verdicts.length > 0);
}

/** The answer that all bots share, if there is one. Bots that the * group does not apply to are named separately. */
export function agreement(groups: readonly BotGroup[]): { state: CrawlState; outOfReach: Bot[] } | undefined {
  const verdicts = groups.flatMap((group) => group.verdicts);
  if (groups.some(({ omitted }) => omitted > 0) || verdicts.some(({ crawl }) => crawl.uncertainty)) return undefined;
  const { state } = verdicts.find(({ bot }) => bot === ANY_BOT)!.crawl;
  const others = verdicts.filter(({ crawl }) => crawl.state !== state);
  if (others.some(({ crawl }) => crawl.verdict?.reason !== 'no-group')) return undefined;
  return { state, outOfReach: others.map(({ bot }) => bot).filter((bot) => !isControlToken(bot)) };
}

export interface BotRow {
  name: string;
  state: CrawlState;
  line?: number;
  isUncertain: boolean;
  decidedBy: string;
}

/** All bots as plain data, for a view. */
export interface AllBotsReport {
  /** The bots that people ask about, which are always named. */
  wellKnown: BotRow[];
  groups: (Omit<BotGroup, 'verdicts'> & { rows: BotRow[] })[];
  agreed?: { state: CrawlState; outOfReach: string[] };
  preferences: (RuleLine & { scope: string })[];
}

function scopeOf({ record, agents }: Preference): string {
  if (agents.length > 0)
    return `for ${listSome(
      agents
        .slice(0, 3)
        .map((agent) => quote(agent.value))
        .concat(agents.length > 3 ? `${formatNumber(agents.length - 3)} more` : []),
      4,
    )}`;
  return preferenceKind(record) === 'license' ? 'for the whole site' : 'in no group';
}

export function allBotsReport(fetch: Fetch, url: string, ownTokens: readonly string[]): AllBotsReport {
  const { outcome } = fetch;
  const groups = allBots(fetch, url, ownTokens);
  const agreed = agreement(groups);
  const rowOf = ({ bot, crawl }: BotVerdict): BotRow => ({
    name: bot.name,
    state: crawl.state,
    line: crawl.verdict?.rule?.line,
    isUncertain: crawl.uncertainty !== undefined,
    decidedBy: decidedBy(crawl, outcome, bot),
  });
  return {
    wellKnown: WELL_KNOWN_BOTS.map((bot) => rowOf({ bot, crawl: judgeByFetch(fetch, bot)(url) })),
    groups: groups.map(({ verdicts, ...group }) => ({ ...group, rows: verdicts.map(rowOf) })),
    agreed: agreed && { ...agreed, outOfReach: agreed.outOfReach.map(botLabel) },
    preferences: statedPreferences(fileOrEmpty(outcome)).map((each) => ({
      line: each.record.line,
      text: each.record.text,
      scope: scopeOf(each),
    })),
  };
}
