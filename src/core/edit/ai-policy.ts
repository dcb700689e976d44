import type { Bot } from '../bots/bot';
import { ANY_BOT, botNamed, everyBot, MAJOR_BOTS } from '../bots/lookup';
import { meantAgents } from '../bots/meant-agents';
import { changesNothing, effectOf } from '../compare/effect';
import { preferenceKind } from '../explain/preferences';
import { isKeptOut, matchesEverything, siteClosure } from '../explain/site-closure';
import { remembered } from '../remembered';
import { namesToken } from '../robots/agents';
import type { Group, RobotsFile } from '../robots/file';
import { parseRobots } from '../robots/parse';
import type { Rule } from '../robots/record';
import { blocks } from '../robots/record';
import { selectGroups } from '../robots/select-groups';
import { agentLines } from '../robots/write-lines';
import type { Task } from '../task';
import { applyEdits, assertEditable, deletionOf } from './apply-edits';
import { withSignal } from './content-signal';
import { delayLines, groupDeletion, placesForGroups, ruleLines } from './group-edits';

export interface AiPolicy {
  /** By bot name: whether it is to be kept out. A bot that is not listed stays as it is. */
  keepOut: Record<string, boolean>;
  /** Whether to state the result in a Content-Signal line too. */
  writesSignal: boolean;
}

const closes = (rule: Rule): boolean => blocks(rule) && matchesEverything(rule);

/** Removes the bots from the groups that conflict with the policy. A group left with no User-agent line is deleted. */
function withoutBots(file: RobotsFile, blocked: readonly Bot[], allowed: readonly Bot[]): RobotsFile {
  const edits = file.groups.flatMap((group) => {
    const moving = group.rules.some(closes) ? [...blocked, ...allowed] : blocked;
    // A line that lists several bots was meant for the others too.
    const leaving = group.agents.filter(
      (agent) => moving.some(({ name }) => namesToken(agent, name)) && (meantAgents(agent.value)?.length ?? 1) === 1,
    );
    return leaving.length === group.agents.length
      ? groupDeletion(file, group)
      : leaving.map(({ line }) => deletionOf(file, line));
  });
  return parseRobots(applyEdits(file, edits));
}

/** The preferences that were stated for a bot by name, and went with its old group. */
function lostPreferences(original: RobotsFile, file: RobotsFile, bot: Bot): string[] {
  const statedIn = (source: RobotsFile): string[] => {
    const { token, groups } = selectGroups(source, bot);
    const records = token === bot.name ? groups.flatMap(({ others }) => others) : [];
    return records.filter((record) => preferenceKind(record)).map(({ text }) => text);
  };
  const kept = statedIn(file);
  return statedIn(original).filter((text) => !kept.includes(text));
}

/**
 * The rules that a newly allowed bot must still follow: the site's general rules, and those it had been given by name.
 */
function rulesOnEntry(original: RobotsFile, file: RobotsFile, bot: Bot): string[] | undefined {
  const groupsFor = (agent: Bot): Group[] => selectGroups(file, agent).groups;
  const before = selectGroups(original, bot);
  const own = before.token === bot.name ? before.groups.flatMap(({ rules }) => rules.filter(blocks)) : [];
  const current = groupsFor(bot).flatMap(({ rules }) => rules);
  const kept = new Set(current.map(({ value }) => value));
  const lost = own.filter((rule) => !closes(rule) && !kept.has(rule.value));
  if (!isKeptOut(file, bot) && lost.length + lostPreferences(original, file, bot).length === 0) return undefined;
  // If the site is closed to all but search engines, their rules count as the site's general rules.
  const model = [ANY_BOT, ...MAJOR_BOTS].find((each) => !isKeptOut(file, each)) ?? ANY_BOT;
  const isAllowList = Boolean(siteClosure(groupsFor(model))?.exceptions);
  const rules = [...current, ...[ANY_BOT, model].flatMap(groupsFor).flatMap((group) => group.rules), ...lost];
  const isNamed = selectGroups(file, bot).token === bot.name;
  const openers = isNamed ? current.filter(closes).map(({ value }) => `Allow: ${value}`) : [];
  const sweeping = isAllowList ? ['Disallow: /'] : openers;
  const lines = [
    ...new Set([...ruleLines(rules.filter((rule) => !matchesEverything(rule) && !rule.isEmpty)), ...sweeping]),
  ];
  return [...delayLines(file, bot), ...(lines.length > 0 ? lines : ['Allow: /'])];
}

function newGroups(original: RobotsFile, file: RobotsFile, blocked: readonly Bot[], allowed: readonly Bot[]): string {
  const agentsByRules = new Map<string, string[]>();
  const add = (bot: Bot, lines: string[] | undefined): unknown =>
    lines &&
    remembered(agentsByRules, [...lines, ...lostPreferences(original, file, bot)].join('\n'), () => []).push(bot.name);
  for (const bot of blocked) add(bot, ['Disallow: /']);
  for (const bot of allowed) add(bot, rulesOnEntry(original, file, bot));
  return [...agentsByRules].map(([rules, names]) => `${agentLines(names)}\n${rules}`).join('\n\n');
}

/**
 * The edits to try, the tidiest first. The first takes the bots out of their old groups. In case that changes another
 * bot's rules, the next leaves them there and adds rules that outrank the old ones.
 */
function* candidates(file: RobotsFile, blocked: readonly Bot[], allowed: readonly Bot[]): Generator<RobotsFile> {
  for (const start of [withoutBots(file, blocked, allowed), file]) {
    const text = newGroups(file, start, blocked, allowed);
    if (!text) yield start;
    else for (const edit of placesForGroups(start, text)) yield parseRobots(applyEdits(start, [edit]));
  }
}

/** The file with the policy written in. It is proved that no other bot's verdict changes, or else this throws. */
export function* applyAiPolicy(file: RobotsFile, { keepOut, writesSignal }: AiPolicy): Task<Uint8Array> {
  assertEditable(file);
  const changing = Object.keys(keepOut)
    .map(botNamed)
    .filter((bot) => isKeptOut(file, bot) !== keepOut[bot.name]);
  const [blocked, allowed] = [true, false].map((isOut) => changing.filter(({ name }) => keepOut[name] === isOut));
  const others = everyBot(file).filter((bot) => !changing.includes(bot));
  for (const candidate of candidates(file, blocked!, allowed!)) {
    if (changing.some((bot) => isKeptOut(candidate, bot) !== keepOut[bot.name])) continue;
    const edited = writesSignal ? withSignal(candidate, file) : candidate;
    if (!edited.truncated && changesNothing(yield* effectOf(file, edited, { bots: others }))) return edited.bytes;
  }
  throw new Error(
    'This policy could not be written without changing what other bots may crawl. Correct the file’s faults first.',
  );
}
