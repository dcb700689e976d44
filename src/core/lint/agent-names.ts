import { YANDEX } from '../bots/dialects';
import { botNamed, knownBot, knownTokenOf } from '../bots/lookup';
import { meantAgents } from '../bots/meant-agents';
import { BOTS } from '../bots/table';
import { findSiteBlock } from '../explain/site-block';
import { blocks, type Group, type RobotsFile, type RobotsRecord } from '../robots/file';
import { namesToken, selectGroups } from '../robots/select-groups';
import { agentLines } from '../robots/write-lines';
import { cite, say } from '../text/sentence';
import { type LintIssue, note, type Subject, warning } from './lint-issue';
import { changesBetween } from './read-differently';
import { isWellFormed } from './syntax';

/** Whether correcting the name would cost the bot rules: once this group names it, it stops following the * group. */
function wouldLoseRules(file: RobotsFile, group: Group, name: string): boolean {
  const { token, groups, dialect } = selectGroups(file, botNamed(name));
  if (token !== '*' || findSiteBlock([group], dialect) || findSiteBlock(groups, dialect)) return false;
  const repeated = new Set(group.rules.filter(blocks).map(({ value }) => value));
  return groups.some(({ rules }) => rules.some((rule) => blocks(rule) && !repeated.has(rule.value)));
}

function agentIssue(file: RobotsFile, group: Group, agent: RobotsRecord): LintIssue | undefined {
  const { value, line } = agent;
  const token = knownTokenOf(agent);
  if (token?.length === value.length) return undefined;
  const meant = meantAgents(value);
  const fix = meant && agentLines(meant);

  if (meant && meant.length > 1) {
    const read = token
      ? `Google reads only ${token} here, and others may read nothing`
      : 'At most the first name is read';
    return warning('several-agents', line, say`${read}: a User-agent line names one bot, not ${cite(value)}.`, fix);
  }
  if (meant && !namesToken(agent, meant[0]!)) {
    const howRead = token ? `is read as ${token}` : meant[0] === '*' ? 'names no bot' : 'is not a bot’s token';
    const words = say`${cite(value)} ${howRead}, so this group is not for ${meant[0] === '*' ? 'every bot' : meant[0]!}. Write ${meant[0]!}.`;
    if (meant[0] === '*' || !wouldLoseRules(file, group, meant[0]!)) return warning('no-such-bot', line, words, fix);
    return warning('no-such-bot', line, [...words, ' It will then ignore the * group, so repeat those rules here.']);
  }
  if (!token && !/^[\p{L}\d_]/u.test(value)) {
    const words = say`${value ? cite(value) : 'An empty User-agent'} names no bot, so none follows this line. Write a bot’s token, without wildcards, or * alone.`;
    return warning('no-such-bot', line, words);
  }
  if (!token) {
    const mentioned = value.split(/[\s,;()/]+/).find((word) => word !== '*' && knownBot(word));
    if (!mentioned) return undefined;
    const message = say`${cite(value)} is not a bot’s token: this group is not for ${cite(mentioned)}, and has no effect on it.`;
    return warning('no-such-bot', line, message);
  }
  const words = say`Google reads ${cite(value)} as ${token}. Other crawlers may not, so write the name alone.`;
  // Words after a name may make it another bot's, as in "Yandex Images".
  const isPlain = namesToken(agent, token, YANDEX);
  return (token === '*' ? warning : note)('agent-text', line, words, isPlain ? agentLines([token]) : undefined);
}

export function* agentNames({ file }: Subject): Iterable<LintIssue> {
  for (const group of file.groups) {
    for (const agent of group.agents) {
      const issue = isWellFormed(agent) && agentIssue(file, group, agent);
      if (issue) yield issue;
    }
  }
}

/** A bot that is shut out under a name that it no longer reads. */
export function* formerNames({ file }: Subject): Iterable<LintIssue | undefined> {
  for (const bot of BOTS) {
    if (!bot.formerNames) continue;
    const own = selectGroups(file, bot);
    for (const name of bot.formerNames) {
      const former = selectGroups(file, { tokens: [name], dialect: bot.dialect });
      if (!former.token) continue;
      const changes = yield* changesBetween(file, former, own);
      if (!changes.some(({ allowed }) => allowed)) continue;
      const agent = former.groups[0]!.agents.find((each) => namesToken(each, name))!;
      // A list of names on one line has its own issue.
      if (meantAgents(agent.value)?.includes(bot.name)) continue;
      const joinsSafely =
        own.token !== bot.name && findSiteBlock(former.groups)?.exceptions === 0 && former.groups.length === 1;
      const message = `${bot.name} is still allowed: ${name} is not on ${bot.operator}’s list of its bots, so blocking it does not stop ${bot.name}.`;
      yield warning(
        'former-name',
        agent.line,
        message,
        joinsSafely ? `${agent.text}\n${agentLines([bot.name])}` : undefined,
      );
      break;
    }
  }
}
