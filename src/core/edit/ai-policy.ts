import type { Bot } from '../bots/bot';
import { ANY_BOT, botNamed, everyBot, MAJOR_BOTS } from '../bots/lookup';
import { meantAgents } from '../bots/meant-agents';
import { changesNothing, effectOf } from '../compare/effect';
import { preferenceKind } from '../explain/preferences';
import { isKeptOut, matchesEverything, siteClosure } from '../explain/site-closure';
import { getOrInsertComputed } from '../get-or-insert';
import { namesToken } from '../robots/agents';
import type { Group, RobotsFile } from '../robots/file';
import { parseRobots } from '../robots/parse';
import type { RobotsRecord, Rule } from '../robots/record';
import { blocks } from '../robots/record';
import { selectGroups } from '../robots/select-groups';
import { agentLines, ruleLines } from '../robots/write-lines';
import type { Task } from '../task';
import { listSome } from '../text/format';
import { applyEdits, assertEditable, type Edit } from './apply-edits';
import { withSignal } from './content-signal';
import { delayLines, groupDeletion, headingOf, lineDeletion, placesForGroups } from './group-edits';
import { isLocked, lockedError, unlockedGroups } from './locked-lines';
import {
  CLOSING_LINE,
  HEADINGS,
  isOurClosing,
  ourBlockedGroup,
  parkedLines,
  parkedRules,
  parking,
} from './policy-marks';

export interface AiPolicy {
  /** By bot name: whether it is to be kept out. A bot that is not listed stays as it is. */
  keepOut: Record<string, boolean>;
  /** Whether to state the result in a Content-Signal line too. */
  writesSignal: boolean;
}

const closes = (rule: Rule): boolean => blocks(rule) && matchesEverything(rule);

const edited = (file: RobotsFile, edits: readonly Edit[]): RobotsFile => parseRobots(applyEdits(file, edits));

/** A line that lists several bots was meant for the others too. */
const namesOneOf = (agent: RobotsRecord, bots: readonly Bot[]): boolean =>
  bots.some(({ name }) => namesToken(agent, name)) && (meantAgents(agent.value)?.length ?? 1) === 1;

const rulesOf = (groups: readonly Group[]): Rule[] => groups.flatMap(({ rules }) => rules);

/** Closes a group that is only for these bots, and takes them out of one that they share. Nothing is deleted. */
function blocking(file: RobotsFile, group: Group, bots: readonly Bot[]): Edit[] {
  const { agents, rules } = group;
  const leaving = agents.filter((agent) => namesOneOf(agent, bots));
  if (leaving.length < agents.length) return leaving.map((agent) => parking(file, agent));
  const parked = rules.filter((rule) => !blocks(rule)).map((rule) => parking(file, rule));
  const line = (rules.at(-1) ?? agents.at(-1)!).line;
  return rules.some(closes) ? parked : [...parked, { place: 'after', line, text: CLOSING_LINE }];
}

/** What a group said before we closed it. Undefined if someone else did. */
function reopening(file: RobotsFile, group: Group): Edit[] | undefined {
  const closings = group.rules.filter((rule) => isOurClosing(file, rule));
  const edits = [
    ...parkedRules(file, group).map(({ edit }) => edit),
    ...closings.map(({ line }) => lineDeletion(line)),
  ];
  return edits.length > 0 ? edits : undefined;
}

/** Opens a closed group that is only for these bots, or deletes it if it says no more. They leave one that they share. */
function allowing(file: RobotsFile, group: Group, bots: readonly Bot[]): Edit[] {
  const { agents, rules, others } = group;
  const leaving = agents.filter((agent) => namesOneOf(agent, bots));
  const closing = rules.filter(closes);
  if (leaving.length === 0 || closing.length === 0) return [];
  if (leaving.length < agents.length) {
    // The comment above the first agent heads the whole group.
    const comments = leaving.flatMap((agent) => (agent === agents[0] ? [] : headingOf(file, agent)));
    const parked = new Set(parkedLines(file, agents[0]!.line, agents.at(-1)!.line).map(({ edit }) => edit.line));
    return [...comments.filter((line) => !parked.has(line)), ...leaving.map(({ line }) => line)].map(lineDeletion);
  }
  const reopened = reopening(file, group);
  if (reopened) return reopened;
  const hasSettings = others.some((record) => record.field === 'crawl-delay' || preferenceKind(record));
  if (!hasSettings && rules.filter(blocks).length === closing.length) return groupDeletion(file, group);
  const own = new Set(ruleLines(rules.filter((rule) => !closes(rule))));
  const lacking = generalRules(file).filter((line) => !own.has(line));
  const text = lacking.length + own.size > 0 ? lacking.join('\n') : 'Allow: /';
  return closing.map(({ line }, at) => ({ place: 'replacing', line, text: at === 0 ? text : '' }));
}

/** The rules that the site sets for bots that it lets in. If it is closed to all but search engines, theirs count. */
function generalRules(file: RobotsFile): string[] {
  const model = [ANY_BOT, ...MAJOR_BOTS].find((each) => !isKeptOut(file, each)) ?? ANY_BOT;
  const [general, modelled] = [ANY_BOT, model].map((each) => selectGroups(file, each).groups);
  const rules = rulesOf([...general!, ...modelled!]).filter(isSpecific);
  return [...new Set([...ruleLines(rules), ...(siteClosure(modelled!)?.exceptions ? ['Disallow: /'] : [])])];
}

const isSpecific = (rule: Rule): boolean => !matchesEverything(rule) && !rule.isEmpty;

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

/** The rules of a new group for a bot that is let in. Undefined where it needs none. */
function rulesOnEntry(original: RobotsFile, file: RobotsFile, bot: Bot): string[] | undefined {
  const [before, now] = [selectGroups(original, bot), selectGroups(file, bot)];
  const ownGroups = before.token === bot.name ? before.groups : [];
  const current = rulesOf(now.groups);
  const isNamed = now.token === bot.name;
  const reopened = isNamed ? [] : ownGroups.filter((group) => reopening(original, group));
  if (reopened.length > 0) {
    const parked = reopened.flatMap((group) => parkedRules(original, group)).map(({ record }) => record);
    const lines = ruleLines([...rulesOf(reopened).filter((rule) => !isOurClosing(original, rule)), ...parked]);
    return [...delayLines(original, bot), ...(lines.length > 0 ? lines : ['Allow: /'])];
  }
  const kept = new Set(current.map(({ value }) => value));
  const lost = rulesOf(ownGroups).filter((rule) => blocks(rule) && !closes(rule) && !kept.has(rule.value));
  if (!isKeptOut(file, bot) && lost.length + lostPreferences(original, file, bot).length === 0) return undefined;
  const general = generalRules(file);
  const openers = isNamed && !general.includes('Disallow: /') ? current.filter(closes) : [];
  const lines = new Set([
    ...ruleLines(current.filter(isSpecific)),
    ...general,
    ...ruleLines(lost),
    ...openers.map(({ value }) => `Allow: ${value}`),
  ]);
  return [...delayLines(file, bot), ...(lines.size > 0 ? lines : ['Allow: /'])];
}

/** Ways to give new groups to the bots that editing in place did not settle. Blocked ones join our group if there is one. */
function* withNewGroups(
  original: RobotsFile,
  file: RobotsFile,
  blocked: readonly Bot[],
  allowed: readonly Bot[],
): Generator<RobotsFile> {
  const agentsByGroup = new Map<string, string[]>();
  const add = (bot: Bot, heading: string, lines: string[] | undefined): unknown =>
    lines &&
    getOrInsertComputed(
      agentsByGroup,
      [heading, ...lines, ...lostPreferences(original, file, bot)].join('\n'),
      () => [],
    ).push(bot.name);
  for (const bot of blocked)
    if (selectGroups(file, bot).token !== bot.name || !isKeptOut(file, bot))
      add(bot, HEADINGS.blocked, ['Disallow: /']);
  for (const bot of allowed) add(bot, HEADINGS.allowed, rulesOnEntry(original, file, bot));

  const plain = `${HEADINGS.blocked}\nDisallow: /`;
  const [ours, joining] = [ourBlockedGroup(file), agentsByGroup.get(plain)];
  const joined: Edit[] =
    ours && joining ? [{ place: 'after', line: ours.agents.at(-1)!.line, text: agentLines(joining) }] : [];
  if (joined.length > 0) agentsByGroup.delete(plain);
  const text = [...agentsByGroup].map(([group, names]) => group.replace('\n', `\n${agentLines(names)}\n`)).join('\n\n');
  if (!text) yield edited(file, joined);
  else for (const edit of placesForGroups(file, text)) yield edited(file, [...joined, edit]);
}

/**
 * The edits to try, the tidiest first. The first edits the bots' groups. In case that changes another bot's rules, the
 * next leaves them as they are and adds rules that outrank the old ones.
 */
function* candidates(file: RobotsFile, blocked: readonly Bot[], allowed: readonly Bot[]): Generator<RobotsFile> {
  const returning = parkedLines(file).filter(
    ({ record }) => record.field === 'user-agent' && namesOneOf(record, allowed),
  );
  const returned = edited(
    file,
    returning.map(({ edit }) => edit),
  );
  const opened = edited(
    returned,
    unlockedGroups(returned).flatMap((group) => allowing(returned, group, allowed)),
  );
  const closed = edited(
    opened,
    unlockedGroups(opened).flatMap((group) => blocking(opened, group, blocked)),
  );
  yield* withNewGroups(returned, closed, blocked, allowed);
  yield* withNewGroups(file, file, blocked, allowed);
}

/** The file with the policy written in. It is proved that no other bot's verdict changes, or else this throws. */
export function* applyAiPolicy(file: RobotsFile, { keepOut, writesSignal }: AiPolicy): Task<Uint8Array> {
  assertEditable(file);
  const changing = Object.keys(keepOut)
    .map(botNamed)
    .filter((bot) => isKeptOut(file, bot) !== keepOut[bot.name]);
  const [blocked, allowed] = [true, false].map((isOut) => changing.filter(({ name }) => keepOut[name] === isOut));
  const closedByCdn = allowed!.filter((bot) =>
    rulesOf(selectGroups(file, bot).groups).some((rule) => closes(rule) && isLocked(file, rule)),
  );
  if (closedByCdn.length > 0) throw lockedError(file, `blocks ${listSome(closedByCdn.map(({ name }) => name))}`);
  const others = everyBot(file).filter((bot) => !changing.includes(bot));
  for (const candidate of candidates(file, blocked!, allowed!)) {
    if (changing.some((bot) => isKeptOut(candidate, bot) !== keepOut[bot.name])) continue;
    const result = writesSignal ? withSignal(candidate, file) : candidate;
    if (!result.truncated && changesNothing(yield* effectOf(file, result, { bots: others }))) return result.bytes;
  }
  const openedByCdn = blocked!.find((bot) => {
    const { token, groups } = selectGroups(file, bot);
    return token === bot.name && rulesOf(groups).some((rule) => !blocks(rule) && isLocked(file, rule));
  });
  if (openedByCdn) throw lockedError(file, `lets ${openedByCdn.name} in`);
  throw new Error(
    'This policy could not be written without changing what other bots may crawl. Correct the file’s faults first.',
  );
}
