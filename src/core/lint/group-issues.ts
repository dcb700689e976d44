import type { Bot } from '../bots/bot';
import { ANY_BOT, GOOGLEBOT, isControlToken, MAJOR_BOTS, YANDEXBOT } from '../bots/lookup';
import { BOTS } from '../bots/table';
import { lintBudget } from '../compare/budget';
import { type Difference, differenceBetween } from '../compare/difference';
import { AI_PURPOSES } from '../explain/ai-stance';
import { accidentalJoins } from '../explain/joined-groups';
import { findSiteBlock, matchesEverything, siteBlockFor } from '../explain/site-block';
import { getOrInsertComputed } from '../get-or-insert';
import {
  blocks,
  decodeRange,
  type Group,
  isRule,
  memoPerFile,
  type RobotsFile,
  type RobotsRecord,
  type Rule,
} from '../robots/file';
import { patternOf } from '../robots/path';
import { type EffectiveRules, effectiveRulesOf } from '../robots/rule-set';
import { namesToken, rulesFor, type Selection, selectGroups } from '../robots/select-groups';
import { agentLines, ruleLines } from '../robots/write-lines';
import { count, listLines, listSome } from '../text/format';
import { cite, say } from '../text/sentence';
import { error, type LintIssue, note, type Subject, warning } from './lint-issue';

/** The correction for the first of the lines above every group: a * group for them all, where that was evidently meant. */
function groupFor(file: RobotsFile, strays: readonly RobotsRecord[]): string | undefined {
  const first = strays[0]!;
  // A User-agent line that is misspelt or switched off may have named some other bot.
  const hasLostAgent = /agent/i.test(
    decodeRange(file.bytes, 0, strays.at(-1)!.keyStart).replace(/^\s*#[^:\r\n]*$/gm, ''),
  );
  if (hasLostAgent || strays.some((record) => blocks(record) && matchesEverything(record))) return undefined;
  // With no rule, the new group would run on into the next.
  const needsRule = !strays.some(isRule) && file.groups[0]?.agents.some((agent) => !namesToken(agent, '*'));
  return `${agentLines(['*'])}\n${first.text}${needsRule ? '\nAllow:' : ''}`;
}

export function* rulesOutsideGroups({ file }: Subject): Iterable<LintIssue> {
  const end = file.groups[0]?.agents[0]?.line ?? Number.POSITIVE_INFINITY;
  const strays = file.records.filter(
    (record) => record.line < end && (isRule(record) || record.field === 'crawl-delay'),
  );
  for (const [at, { line }] of strays.entries()) {
    const message = 'This line belongs to no group and is ignored. It needs a User-agent line above it.';
    yield warning('outside-group', line, message, at === 0 ? groupFor(file, strays) : undefined);
  }
}

/** A correction is offered only while it stays readable. */
const MOST_RULES_COPIED = 200;

const canMatch = (rule: Rule): boolean => /^[/*]/.test(patternOf(rule));

const copies = memoPerFile<'*', string | undefined>();

/** The rules of the * group, as lines for a group that has none. Undefined where they are too many. */
function copyOfGeneralRules(file: RobotsFile): string | undefined {
  return getOrInsertComputed(copies(file), '*', () => {
    const rules = rulesFor(file, ANY_BOT).filter(canMatch);
    return rules.length > MOST_RULES_COPIED ? undefined : [...new Set(ruleLines(rules))].join('\n');
  });
}

export function* sharedGroups({ file }: Subject): Iterable<LintIssue> {
  const googleToken = selectGroups(file, GOOGLEBOT).token;
  const isMajor = (agent: RobotsRecord): boolean => namesToken(agent, '*') || namesToken(agent, googleToken ?? '*');
  // For Yandex an empty Disallow would open what another group for the same bots closes.
  const closing = selectGroups(file, YANDEXBOT).groups.filter((group) => findSiteBlock([group]));
  const wouldOpen = (agents: RobotsRecord[], group: Group): boolean =>
    closing.some(({ rules }) => rules[0] !== group.rules[0]) &&
    agents.some((agent) => YANDEXBOT.tokens.some((token) => namesToken(agent, token)));
  /** The rules that end the agents' group. Bots that have no others get those of *, which they would otherwise lose. */
  function rulesFor(agents: RobotsRecord[], group: Group): string | undefined {
    const hasOtherRules = (agent: RobotsRecord): boolean =>
      namesToken(agent, '*') ||
      selectGroups(file, { tokens: [agent.value] }).groups.some((each) => each !== group && each.rules.length > 0);
    const copied = agents.every(hasOtherRules) ? '' : copyOfGeneralRules(file);
    if (copied && agents.some(hasOtherRules)) return undefined;
    return copied === '' ? `${wouldOpen(agents, group) ? 'Allow' : 'Disallow'}:` : copied;
  }
  for (const group of file.groups) {
    const joins = accidentalJoins(group);
    const forbids = joins.length > 0 && group.rules.some(blocks);
    for (const { separator, above, below } of joins) {
      const major = above.find(isMajor);
      const agent = major ?? above[0]!;
      const message = say`For Google, ${cite(agent.value)} on line ${agent.line} shares the rules of ${cite(below.value)} on line ${below.line}, because a ${cite(separator.key)} line does not end a group. Bing is reported to end it there. A rule after line ${separator.line} parts them for all.`;
      const report = !forbids ? note : major && !namesToken(below, '*') ? error : warning;
      // A bot with only a preference or a sitemap below its name may well be meant to share the rules.
      const isClear = !forbids || major !== undefined || separator.field === 'crawl-delay';
      const rules = isClear ? rulesFor(above, group) : undefined;
      yield report('shared-group', separator.line, message, rules && `${separator.text}\n${rules}`);
    }
  }
}

export function* blockedSite({ file }: Subject): Iterable<LintIssue> {
  const forAll = siteBlockFor(file, ANY_BOT);
  const majors = MAJOR_BOTS.map((bot) => ({ bot, siteBlock: siteBlockFor(file, bot) }));
  if (forAll) {
    const shutOut = majors.filter(({ siteBlock }) => siteBlock?.rule === forAll.rule).map(({ bot }) => bot.name);
    const including = shutOut.length > 0 ? `, ${listSome(shutOut)} included` : '';
    const apart = forAll.exceptions > 0 ? `, apart from ${count(forAll.exceptions, 'Allow rule')}` : '';
    // With exceptions, or with Googlebot let in by name, the file is evidently meant as an allow-list.
    const isMeant = forAll.exceptions > 0 || !shutOut.includes(GOOGLEBOT.name);
    const report = !isMeant ? error : shutOut.length > 0 && forAll.exceptions === 0 ? warning : note;
    const message = `The whole site is blocked for every bot without a group of its own${including}${apart}.`;
    yield report('site-closed', forAll.rule.line, message);
  }
  for (const { bot, siteBlock } of majors) {
    if (!siteBlock || siteBlock.rule === forAll?.rule || siteBlock.exceptions > 0) continue;
    const message = `The whole site is blocked for ${bot.name}.`;
    yield (bot === GOOGLEBOT ? error : warning)('site-closed-by-name', siteBlock.rule.line, message);
  }
}

const isSweeping = (rule: Rule | undefined): boolean => !rule || rule.isEmpty || matchesEverything(rule);

/**
 * Whether to check this bot for lost * rules. Search engines are often given different rules on purpose, while an AI
 * bot that is named only to let it in loses the * rules by accident.
 */
function isWatched(bot: Bot, { groups }: Selection): boolean {
  if (bot.purpose === 'search') return true;
  const rules = groups.flatMap((group) => group.rules);
  const isLetIn = !rules.some(blocks) || rules.some((rule) => !blocks(rule) && isSweeping(rule));
  return AI_PURPOSES.some((purpose) => purpose === bot.purpose) && !isControlToken(bot) && isLetIn;
}

/** A bot with a group of its own no longer follows the * group. */
export function* droppedRules({ file }: Subject): Iterable<LintIssue | undefined> {
  if (siteBlockFor(file, ANY_BOT)) return;
  const budget = { left: 3 * lintBudget().left };
  const seenTokens = new Set<string>();
  const answers = new Map<EffectiveRules, Difference>();
  for (const bot of BOTS) {
    const own = selectGroups(file, bot);
    if (!own.token || own.token === '*' || !bot.tokens.includes('*')) continue;
    if (seenTokens.has(own.token) || !isWatched(bot, own)) continue;
    seenTokens.add(own.token);
    const general = effectiveRulesOf(file, selectGroups(file, { tokens: ['*'], dialect: bot.dialect }));
    const effective = effectiveRulesOf(file, own);
    if (!answers.has(effective)) answers.set(effective, yield* differenceBetween(general, effective, { budget }));
    const { changes, complete } = answers.get(effective)!;
    // A path that the bot's group allows by name was opened on purpose.
    const dropped = changes.filter(({ allowed, after }) => allowed && isSweeping(after));
    if (dropped.length === 0) continue;
    const lines = [...new Set(dropped.map(({ before }) => before!.line))].sort((a, b) => a - b);
    const agent = own.groups[0]!.agents.find((each) => namesToken(each, own.token!))!;
    const message = say`${bot.name} follows this group in place of the * group, so it may crawl what * forbids on ${complete ? '' : 'at least '}${listLines(lines)}, such as ${cite(dropped[0]!.path)}. Repeat any rule that is meant for it too.`;
    const report = MAJOR_BOTS.includes(bot) || bot.purpose !== 'search' ? warning : note;
    const id = bot.purpose === 'search' ? 'drops-general-rules' : 'opened-to-ai-bot';
    const hasRules = own.groups.some(({ rules }) => rules.length > 0);
    const delay = hasRules ? undefined : own.groups.at(-1)!.others.findLast(({ field }) => field === 'crawl-delay');
    const copied = delay && copyOfGeneralRules(file);
    yield copied ? report(id, delay.line, message, `${delay.text}\n${copied}`) : report(id, agent.line, message);
  }
}
