// What Rules from examples would write, with the choices that it leaves to the user.
import type { Bot } from '../bots/bot';
import { botNamed } from '../bots/lookup';
import { BOTS } from '../bots/table';
import type { ListedPaths } from '../compare/listed-flips';
import { siteBlockFor } from '../explain/site-block';
import { getOrInsertComputed } from '../get-or-insert';
import type { RobotsFile } from '../robots/file';
import { createMatcher } from '../robots/matcher';
import { parseRobots } from '../robots/parse';
import { matchedPath } from '../robots/path';
import { selectGroups } from '../robots/select-groups';
import type { Task } from '../task';
import {
  type ListedUse,
  listedUses,
  type ParameterRole,
  type ParameterTicks,
  pairsOf,
  roleOf,
  withoutQuery,
} from './parameters';
import { type MarkedUrls, writeRulesFromExamples } from './rules-from-examples';

export interface ExampleChoices {
  ticks: ParameterTicks;
  /** The names of other bots whose groups are to get the rules too. */
  alsoFor: readonly string[];
}

export interface ParameterChoice {
  name: string;
  role?: ParameterRole;
  state: 'open' | 'to-block' | 'blocked-already';
  listed?: ListedUse;
}

/** A group that search bots follow in place of the edited one. `bot` is the first of them. */
export interface OtherGroup {
  token: string;
  bot: string;
}

export interface ExamplesPlan {
  edited: Uint8Array;
  parameters: ParameterChoice[];
  otherGroups: OtherGroup[];
}

const PARAMETERS_SHOWN = 24;

function parameterChoices(
  file: RobotsFile,
  edited: RobotsFile,
  bot: Bot,
  blocked: readonly string[],
  uses: ReadonlyMap<string, ListedUse>,
): ParameterChoice[] {
  const urlsByName = new Map<string, string[]>();
  for (const url of blocked)
    for (const { name } of pairsOf(url)) getOrInsertComputed(urlsByName, name, () => []).push(url);
  const before = createMatcher(file, bot);
  const after = createMatcher(edited, bot);
  return [...urlsByName]
    .sort(([, a], [, b]) => b.length - a.length)
    .slice(0, PARAMETERS_SHOWN)
    .map(([name, urls]) => {
      // With no value, it escapes the rules for single URLs.
      const blocksIt = (match: typeof before) => (url: string) =>
        match(withoutQuery(url)).allowed && !match(`${withoutQuery(url)}?${name}=`).allowed;
      const state = urls.every(blocksIt(before)) ? 'blocked-already' : urls.some(blocksIt(after)) ? 'to-block' : 'open';
      return { name, role: roleOf(name, urls[0]!, uses), state, listed: uses.get(name) };
    });
}

export const isTicked = ({ name, state }: ParameterChoice, ticks: ParameterTicks): boolean =>
  ticks.get(name) ?? state !== 'open';

/** The user's tick also takes on ours. Otherwise its rules could make theirs needless, and untick them. */
export function withTick(
  { parameters }: ExamplesPlan,
  ticks: ParameterTicks,
  name: string,
  isOn: boolean,
): ParameterTicks {
  const ours = parameters.filter(({ state }) => state === 'to-block').map((each) => [each.name, true] as const);
  return new Map([...ours, ...ticks, [name, isOn]]);
}

/** A bot that is kept out on purpose is not offered rules that would let it in. */
function groupsLeftOut(edited: RobotsFile, chosen: Bot, { block, allow }: MarkedUrls): OtherGroup[] {
  const seen = new Set([selectGroups(edited, chosen).token]);
  return BOTS.filter(({ purpose }) => purpose === 'search').flatMap((bot) => {
    const { token } = selectGroups(edited, bot);
    if (!token || seen.size === seen.add(token).size || siteBlockFor(edited, bot)) return [];
    const match = createMatcher(edited, bot);
    const holds = !block.some((url) => match(url).allowed) && allow.every((url) => match(url).allowed);
    return holds ? [] : { token, bot: bot.name };
  });
}

export function* planExamples(
  file: RobotsFile,
  bot: Bot,
  marked: MarkedUrls,
  { ticks, alsoFor }: ExampleChoices,
  list?: { listed: ListedPaths; isDemand: boolean },
): Task<ExamplesPlan> {
  const blocked = marked.block.map((url) => matchedPath(url));
  const uses = list ? yield* listedUses(list.listed, list.isDemand, new Set(blocked)) : new Map<string, ListedUse>();
  let edited = parseRobots(yield* writeRulesFromExamples(file, bot, marked, { uses, ticks }));
  const otherGroups = groupsLeftOut(edited, bot, marked);
  for (const other of otherGroups.filter((group) => alsoFor.includes(group.bot)))
    edited = parseRobots(yield* writeRulesFromExamples(edited, botNamed(other.bot), marked, { uses, ticks }));
  return { edited: edited.bytes, parameters: parameterChoices(file, edited, bot, blocked, uses), otherGroups };
}
