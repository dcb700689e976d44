import { getOrInsertComputed } from '../get-or-insert';
import { type Agent, type Dialect, GOOGLE_PARSER } from '../robots/dialect';
import { isRule, memoPerFile, type RobotsFile, type RobotsRecord } from '../robots/file';
import type { Bot } from './bot';

/** Something on which crawlers can differ: a property of the dialect, or the token that a bot falls back to. */
export type Point = keyof Dialect | 'fallback';

/** A way in which a bot may read a file, since its operator has not ruled it out. */
export interface AgentVariant extends Agent {
  point: Point;
  /** The lines whose meaning depends on that point. */
  records: readonly RobotsRecord[];
}

const isAgent = (record: RobotsRecord): boolean => record.field === 'user-agent';
const agentsLike = (shape: RegExp) => (file: RobotsFile) =>
  file.records.filter((record) => isAgent(record) && shape.test(record.value));

function rulesHolding(file: RobotsFile, character: string, shape: RegExp): RobotsRecord[] {
  const byte = character.charCodeAt(0);
  if (!file.bytes.includes(byte)) return [];
  const holds = ({ bytes, valueStart, valueEnd }: RobotsRecord): boolean => {
    for (let at = valueStart; at < valueEnd; at++) if (bytes[at] === byte) return true;
    return false;
  };
  return file.records.filter((record) => isRule(record) && holds(record) && shape.test(record.value));
}

const TOUCHED_BY: Partial<Record<Point, (file: RobotsFile) => RobotsRecord[]>> = {
  readsTypos: ({ records }) => records.filter((record) => (isAgent(record) || isRule(record)) && record.isTypo),
  skipsStarWords: agentsLike(/^\*\s/),
  skipsAgentWords: agentsLike(/^[^*].*\s/),
  skipsAgentVersion: agentsLike(/[a-z][^a-z\s_-]/i),
  runEnder: ({ groups }) =>
    groups.flatMap(({ agents, others }) => others.filter(({ line }) => line < agents.at(-1)!.line)),
  indexOpensFolder: (file) => rulesHolding(file, 'x', /\/index\.htm[^/]*$/).filter(({ field }) => field === 'allow'),
  decodesEscapes: (file) => rulesHolding(file, '%', /%[2-7]/),
  escapesPipe: (file) => [...rulesHolding(file, '|', /^[^?]*\|/), ...rulesHolding(file, '%', /^[^?]*%7C/i)],
};

const touchedIn = memoPerFile<Point, RobotsRecord[]>();

export function recordsTouchedBy(file: RobotsFile, point: Point): RobotsRecord[] {
  return getOrInsertComputed(touchedIn(file), point, () => TOUCHED_BY[point]?.(file) ?? []);
}

/**
 * The other ways in which the bot might read these files. Each open point that the files touch is varied alone. Then
 * all are set to Google's way at once, since one typo can hide another. `alsoOn` adds a point that a URL touches.
 */
export function agentVariants(bot: Bot, files: readonly RobotsFile[], alsoOn?: Point): AgentVariant[] {
  const { tokens, dialect } = bot;
  const variants: AgentVariant[] = [];
  const googlesWays: AgentVariant[] = [];
  for (const [point, way] of Object.entries(dialect.mayAlso) as [keyof Dialect, unknown][]) {
    const records = recordsTouchedBy(files.at(-1)!, point);
    const isRaised = (file: RobotsFile): boolean =>
      point === 'largestFile' ? file.bytes.length > (way as number) : recordsTouchedBy(file, point).length > 0;
    if (point !== alsoOn && !files.some(isRaised)) continue;
    variants.push({ tokens, dialect: { ...dialect, [point]: way }, point, records });
    if (way === GOOGLE_PARSER[point]) googlesWays.push(variants.at(-1)!);
  }
  if (googlesWays.length > 1) {
    const ways = googlesWays.map(({ point }) => [point, GOOGLE_PARSER[point as keyof Dialect]]);
    variants.push({ ...googlesWays[0]!, dialect: { ...dialect, ...Object.fromEntries(ways) } });
  }
  for (const chain of bot.mayFollow ?? []) variants.push({ tokens: chain, dialect, point: 'fallback', records: [] });
  return variants;
}
