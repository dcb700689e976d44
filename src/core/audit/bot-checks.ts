// What the server returns to bots' user agents. The real bots may be treated differently.

import { hasAddressList } from '../bots/address-lists';
import type { Bot } from '../bots/bot';
import { worstSeverityFirst } from '../issues/severity';
import { refusedBots } from '../logs/log-issues';
import { ONLY_A_HINT, type Treatment } from '../page/user-agent-test';
import { listSome } from '../text/format';
import { say } from '../text/sentence';
import type { AuditFacts } from './facts';
import { type AuditResults, auditIssue, type IssueParts, passed, unchecked } from './results';

const TREATMENTS: Record<Exclude<Treatment, 'busy'>, Pick<IssueParts, 'issue' | 'variant'> & { may: string }> = {
  refused: { issue: 'bot-refused', may: 'may be turned away by a firewall' },
  'file-refused': { issue: 'bot-refused', variant: 'imitator', may: 'may be refused robots.txt' },
  redirected: { issue: 'bot-served-differently', variant: 'mild', may: 'may be sent to another page than visitors' },
  'other-file': { issue: 'bot-served-differently', may: 'may get another robots.txt than visitors' },
  noindex: { issue: 'bot-served-differently', may: 'may get a noindex that visitors do not' },
  'less-text': { issue: 'bot-served-differently', may: 'may get far less text than visitors' },
};

/** Firewalls know the search engines by their addresses, and a healthy one refuses whoever else uses their names. */
const isVerifiedByFirewalls = ({ purpose, name }: Bot): boolean => purpose === 'search' && hasAddressList(name);

export function* botsAreServed(facts: AuditFacts): AuditResults {
  const { botAnswers } = facts;
  if (!botAnswers)
    return yield unchecked(say`The responses to bots’ user agents, which need a home page and a robots.txt that load.`);
  const { disagreements, rows, summary } = botAnswers;
  const refusedInLog = refusedBots(facts.logs?.bots);
  for (const [treatment, same] of Map.groupBy(disagreements, (each) => each.treatment)) {
    const sentences = same.map(({ sentence }) => sentence);
    if (treatment === 'busy') {
      for (const sentence of sentences) yield unchecked(say`Some bots’ user agents. ${sentence}`);
      continue;
    }
    const { issue, variant, may } = TREATMENTS[treatment];
    const isRefusal = issue === 'bot-refused';
    // The log's own issue says more than this test can.
    const named = same.flatMap((each) => each.bots);
    const bots = named.filter(({ name }) => !isRefusal || !refusedInLog.includes(name));
    const title = say`${listSome(bots.map(({ name }) => name))} ${may}`;
    const parts = { issue, cause: `test ${treatment}`, isFromTest: isRefusal, title };
    const issues = bots.map((bot) =>
      auditIssue(facts, { ...parts, bot, variant: isRefusal && isVerifiedByFirewalls(bot) ? 'imitator' : variant }),
    );
    const [worst] = issues.sort(worstSeverityFirst);
    const inLog = named.filter((bot) => !bots.includes(bot)).map(({ name }) => name);
    if (inLog[0]) sentences.push(say`The log proves it of ${listSome(inLog)}, which is an issue of its own.`);
    if (worst) yield { ...worst, evidence: [...sentences, [ONLY_A_HINT]] };
  }
  if (disagreements.length > 0) return;
  const served = rows.filter(({ state, gotPage }) => state === 'allowed' && gotPage).map(({ bot }) => bot.name);
  yield served.length > 0
    ? passed(
        say`The home page also loads under the user agent of ${listSome(served, served.length)}. The real bots may be treated differently.`,
      )
    : unchecked(say`The responses to bots’ user agents. ${summary}`);
}
