import type { Bot } from '../bots/bot';
import { ANY_BOT, isControlToken, MAJOR_BOTS } from '../bots/lookup';
import { BOTS } from '../bots/table';
import { lintBudget } from '../compare/budget';
import { type Difference, differenceBetween } from '../compare/difference';
import { AI_PURPOSES } from '../explain/ai-stance';
import { matchesEverything, siteBlockFor } from '../explain/site-block';
import { getOrInsertComputed } from '../get-or-insert';
import { namesToken } from '../robots/agents';
import { type EffectiveRules, effectiveRulesOf } from '../robots/effective-rules';
import { memoPerFile, type RobotsFile } from '../robots/file';
import { patternOf } from '../robots/path';
import { blocks, type Rule } from '../robots/record';
import { rulesFor, type Selection, selectGroups } from '../robots/select-groups';
import { ruleLines } from '../robots/write-lines';
import { listLines } from '../text/format';
import { cite, say } from '../text/sentence';
import { type LintIssue, note, type Subject, warning } from './lint-issue';

/** A correction is offered only while it stays readable. */
const MOST_RULES_COPIED = 200;

const canMatch = (rule: Rule): boolean => /^[/*]/.test(patternOf(rule));

const copies = memoPerFile<'*', string | undefined>();

/** The rules of the * group, as lines for a group that has none. Undefined where they are too many. */
export function copyOfGeneralRules(file: RobotsFile): string | undefined {
  return getOrInsertComputed(copies(file), '*', () => {
    const rules = rulesFor(file, ANY_BOT).filter(canMatch);
    return rules.length > MOST_RULES_COPIED ? undefined : [...new Set(ruleLines(rules))].join('\n');
  });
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
