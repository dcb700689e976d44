import type { Bot } from '../bots/bot';
import { ANY_BOT, botNamed, everyBot, MAJOR_BOTS } from '../bots/lookup';
import { meantAgents } from '../bots/meant-agents';
import { changesNothing, effectOf } from '../compare/effect';
import { keepsSettings } from '../compare/same-meaning';
import { settingLines } from '../explain/bot-settings';
import { findSiteBlock, isKeptOut, matchesEverything } from '../explain/site-block';
import { getOrInsertComputed } from '../get-or-insert';
import { blocks, type Group, type RobotsFile, type RobotsRecord, type Rule } from '../robots/file';
import { namesToken, rulesFor, selectGroups } from '../robots/select-groups';
import { agentLines, ruleLines } from '../robots/write-lines';
import type { Task } from '../task';
import { listSome } from '../text/format';
import { assertEditable, type Edit, withEdits } from './apply-edits';
import { withSignal } from './content-signal';
import { groupDeletion, headingOf, lineDeletion, placesForGroups, settingsOf, settingsUnder } from './group-edits';
import { isLocked, lockedError, unlockedGroups } from './locked-lines';
import {
  CLOSING_LINE,
  HEADINGS,
  isOurBlock,
  isParked,
  parkedLines,
  parking,
  reopening,
  returning,
} from './policy-marks';

export interface AiPolicy {
  /** By bot name: whether it is to be kept out. A bot that is not listed stays as it is. */
  keepOut: Record<string, boolean>;
  /** Whether to state the result in a Content-Signal line too. */
  writesSignal: boolean;
}

const closes = (rule: Rule): boolean => blocks(rule) && matchesEverything(rule);

const editedByGroup = (file: RobotsFile, editsFor: (group: Group) => Edit[]): RobotsFile =>
  withEdits(file, unlockedGroups(file).flatMap(editsFor));

const isNamedIn = (file: RobotsFile, bot: Bot): boolean => selectGroups(file, bot).token === bot.name;

/** False where a misspelt rule ends the bot's group for Google but not for the bot, so that no edit of it is safe. */
function isGroupedAsWritten(file: RobotsFile, bot: Bot): boolean {
  const agentsFor = (readsTypos: boolean): string =>
    selectGroups(file, { ...bot, dialect: { ...bot.dialect, readsTypos } })
      .groups.flatMap(({ agents }) => agents.map(({ line }) => line))
      .join();
  return !isNamedIn(file, bot) || agentsFor(true) === agentsFor(bot.dialect.readsTypos);
}

/** A line that lists several bots was meant for the others too. */
const namesOneOf = (agent: RobotsRecord, bots: readonly Bot[]): boolean =>
  bots.some(({ name }) => namesToken(agent, name)) && (meantAgents(agent.value)?.length ?? 1) === 1;

/** Closes a group that is only for these bots, and takes them out of one that they share. Nothing is deleted. */
function blocking(file: RobotsFile, group: Group, bots: readonly Bot[]): Edit[] {
  const { agents, rules } = group;
  const named = agents.filter((agent) => namesOneOf(agent, bots));
  if (named.length < agents.length)
    return [...named, ...settingsUnder(group, named)].map((record) => parking(file, record));
  const parked = rules.filter((rule) => !blocks(rule)).map((rule) => parking(file, rule));
  const line = (rules.at(-1) ?? agents.at(-1)!).line;
  return rules.some(closes) ? parked : [...parked, { place: 'after', line, text: CLOSING_LINE }];
}

/** Takes the bots out of a group, and deletes one that is only for them. */
function leaving(file: RobotsFile, group: Group, bots: readonly Bot[]): Edit[] {
  const { agents } = group;
  const named = agents.filter((agent) => namesOneOf(agent, bots));
  if (named.length === agents.length) return groupDeletion(file, group);
  // The comment above the first agent heads the whole group.
  const comments = named.flatMap((agent) => (agent === agents[0] ? [] : headingOf(file, agent.line)));
  const own = [...named, ...settingsUnder(group, named)].map(({ line }) => line);
  return [...comments.filter((line) => !isParked(file, line)), ...own].map(lineDeletion);
}

/** Takes back all that we wrote to block these bots. A group that we closed opens for its other bots too. */
function unblocked(file: RobotsFile, bots: readonly Bot[]): RobotsFile {
  const left = editedByGroup(file, (group) => (isOurBlock(file, group) ? leaving(file, group, bots) : []));
  const returns = returning(left, (agent) => namesOneOf(agent, bots));
  const returned = withEdits(left, returns);
  return editedByGroup(returned, (group) =>
    group.agents.some((agent) => namesOneOf(agent, bots)) ? reopening(returned, group) : [],
  );
}

/** Opens a group that someone else closed. The bots leave one that they share, or that says no more. */
function allowing(file: RobotsFile, group: Group, bots: readonly Bot[]): Edit[] {
  const { agents, rules } = group;
  const closing = rules.filter(closes);
  if (closing.length === 0) return [];
  const saysMore = settingsOf(group).length > 0 || rules.filter(blocks).length > closing.length;
  if (!saysMore || !agents.every((agent) => namesOneOf(agent, bots))) return leaving(file, group, bots);
  const own = new Set(ruleLines(rules.filter((rule) => !closes(rule))));
  const lacking = generalRules(file).filter((line) => !own.has(line));
  const text = lacking.length + own.size > 0 ? lacking.join('\n') : 'Allow: /';
  return closing.map(({ line }, at) => ({ place: 'replacing', line, text: at === 0 ? text : '' }));
}

/** The rules that the site sets for bots that it lets in. If it is closed to all but search engines, theirs count. */
function generalRules(file: RobotsFile): string[] {
  const model = [ANY_BOT, ...MAJOR_BOTS].find((each) => !isKeptOut(file, each)) ?? ANY_BOT;
  const rules = [...rulesFor(file, ANY_BOT), ...rulesFor(file, model)].filter(isSpecific);
  return [
    ...new Set([
      ...ruleLines(rules),
      ...(findSiteBlock(selectGroups(file, model).groups)?.exceptions ? ['Disallow: /'] : []),
    ]),
  ];
}

const isSpecific = (rule: Rule): boolean => !matchesEverything(rule) && !rule.isEmpty;

/** The Crawl-delay and preferences that were stated for a bot by name, and went with its old group. */
function lostSettings(original: RobotsFile, file: RobotsFile, bot: Bot): string[] {
  const statedIn = (source: RobotsFile): string[] =>
    isNamedIn(source, bot) ? settingLines(source, { ...bot, inheritsDelay: false }) : [];
  const kept = statedIn(file);
  return statedIn(original).filter((text) => !kept.includes(text));
}

/** For a bot's new group: what it had by name, or else what it reads in the group that it falls back on. */
function settingsOnEntry(original: RobotsFile, file: RobotsFile, bot: Bot): string[] {
  const lost = lostSettings(original, file, bot);
  return lost.length > 0 || isNamedIn(file, bot) ? lost : settingLines(file, bot);
}

/** The rules of a new group for a bot that is let in. Undefined where it needs none. */
function rulesOnEntry(original: RobotsFile, file: RobotsFile, bot: Bot): string[] | undefined {
  const before = isNamedIn(original, bot) ? rulesFor(original, bot) : [];
  const current = rulesFor(file, bot);
  const kept = new Set(current.map(({ value }) => value));
  const lost = before.filter((rule) => blocks(rule) && !closes(rule) && !kept.has(rule.value));
  if (!isKeptOut(file, bot) && lost.length + lostSettings(original, file, bot).length === 0) return undefined;
  const general = generalRules(file);
  const openers = isNamedIn(file, bot) && !general.includes('Disallow: /') ? current.filter(closes) : [];
  const lines = new Set([
    ...ruleLines(current.filter(isSpecific)),
    ...general,
    ...ruleLines(lost),
    ...openers.map(({ value }) => `Allow: ${value}`),
  ]);
  return [...settingsOnEntry(original, file, bot), ...(lines.size > 0 ? lines : ['Allow: /'])];
}

/** A blocked bot needs no Crawl-delay, but what it may do with content that it has still holds. */
const isPreferenceLine = (line: string): boolean => !line.startsWith('Crawl-delay');

/** Ways to give new groups to the bots that editing in place did not settle. Blocked ones join our group if there is one. */
function* withNewGroups(
  original: RobotsFile,
  file: RobotsFile,
  blocked: readonly Bot[],
  allowed: readonly Bot[],
): Generator<RobotsFile> {
  const agentsByGroup = new Map<string, string[]>();
  const add = (bot: Bot, heading: string, lines: string[] | undefined): unknown =>
    lines && getOrInsertComputed(agentsByGroup, [heading, ...lines].join('\n'), () => []).push(bot.name);
  for (const bot of blocked)
    if (!isNamedIn(file, bot) || !isKeptOut(file, bot))
      add(bot, HEADINGS.blocked, ['Disallow: /', ...lostSettings(original, file, bot).filter(isPreferenceLine)]);
  for (const bot of allowed) add(bot, HEADINGS.allowed, rulesOnEntry(original, file, bot));

  const plain = `${HEADINGS.blocked}\nDisallow: /`;
  const ours = file.groups.find((group) => isOurBlock(file, group) && settingsOf(group).length === 0);
  const joining = agentsByGroup.get(plain);
  const joined: Edit[] =
    ours && joining ? [{ place: 'after', line: ours.agents.at(-1)!.line, text: agentLines(joining) }] : [];
  if (joined.length > 0) agentsByGroup.delete(plain);
  const text = [...agentsByGroup].map(([group, names]) => group.replace('\n', `\n${agentLines(names)}\n`)).join('\n\n');
  // A parked User-agent line must not come back into a new group.
  const [firstParked] = parkedLines(file);
  if (!text) yield withEdits(file, joined);
  else for (const edit of placesForGroups(file, text, firstParked?.edit.line)) yield withEdits(file, [...joined, edit]);
}

/**
 * The edits to try, the tidiest first. The first takes back our own blocks and edits the bots' groups. In case that
 * changes another bot's rules, the next leaves them as they are and adds rules that outrank the old ones.
 */
function* candidates(file: RobotsFile, blocked: readonly Bot[], allowed: readonly Bot[]): Generator<RobotsFile> {
  const restored = unblocked(file, allowed);
  const stillOut = allowed.filter((bot) => isKeptOut(restored, bot));
  const freedWithThem = everyBot(file).filter(
    (bot) => !allowed.includes(bot) && isNamedIn(file, bot) && isKeptOut(file, bot) && !isKeptOut(restored, bot),
  );
  const toBlock = [...blocked, ...freedWithThem];
  const opened = editedByGroup(restored, (group) => allowing(restored, group, stillOut));
  const inPlace = toBlock.filter((bot) => isGroupedAsWritten(opened, bot));
  const closed = editedByGroup(opened, (group) => blocking(opened, group, inPlace));
  yield* withNewGroups(restored, closed, toBlock, stillOut);
  yield* withNewGroups(file, file, blocked, allowed);
}

/**
 * The file with the policy written in. It is proved that no other bot's verdicts, Crawl-delay or preferences change,
 * apart from a Content-Signal that is asked for, or else this throws.
 */
export function* applyAiPolicy(file: RobotsFile, { keepOut, writesSignal }: AiPolicy): Task<Uint8Array> {
  assertEditable(file);
  const changing = Object.keys(keepOut)
    .map(botNamed)
    .filter((bot) => isKeptOut(file, bot) !== keepOut[bot.name]);
  const blocked = changing.filter(({ name }) => keepOut[name]);
  const allowed = changing.filter(({ name }) => !keepOut[name]);
  const closedByCdn = allowed.filter((bot) => rulesFor(file, bot).some((rule) => closes(rule) && isLocked(file, rule)));
  if (closedByCdn.length > 0) throw lockedError(file, `blocks ${listSome(closedByCdn.map(({ name }) => name))}`);
  const others = everyBot(file).filter((bot) => !changing.includes(bot));
  for (const candidate of candidates(file, blocked, allowed)) {
    if (changing.some((bot) => isKeptOut(candidate, bot) !== keepOut[bot.name])) continue;
    if (!(yield* keepsSettings(file, candidate, others))) continue;
    const result = writesSignal ? withSignal(candidate, file) : candidate;
    if (!result.truncated && changesNothing(yield* effectOf(file, result, { bots: others }))) return result.bytes;
  }
  const openedByCdn = blocked.find(
    (bot) => isNamedIn(file, bot) && rulesFor(file, bot).some((rule) => !blocks(rule) && isLocked(file, rule)),
  );
  if (openedByCdn) throw lockedError(file, `lets ${openedByCdn.name} in`);
  throw new Error(
    'This policy could not be written without changing what other bots are told. Fix the file’s issues first.',
  );
}
