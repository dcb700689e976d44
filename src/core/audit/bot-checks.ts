// What the server answers to bots' user agents. It is only a hint, so it never ranks high.
import { ONLY_A_HINT, type Treatment } from '../page/user-agent-test';
import type { Harm } from '../stored/audit-record';
import { listSome } from '../text/format';
import { say } from '../text/sentence';
import type { AuditFacts } from './facts';
import { type AuditResult, finding, passed, unchecked } from './results';

/** Refusing an imitator is what a firewall is for. Serving it other content is not. */
const TREATMENTS: Record<Exclude<Treatment, 'busy'>, [Harm, string]> = {
  refused: ['low', 'may be turned away by a firewall'],
  'file-refused': ['low', 'may be refused robots.txt'],
  redirected: ['low', 'may be sent to another page than visitors'],
  'other-file': ['medium', 'may get another robots.txt than visitors'],
  noindex: ['medium', 'may get a noindex that visitors do not'],
  'less-text': ['medium', 'may get far less text than visitors'],
};

export function* botsAreServed(facts: AuditFacts): Iterable<AuditResult> {
  const { botAnswers } = facts;
  if (!botAnswers)
    return yield unchecked(say`The answers to bots’ user agents, which need a home page and a robots.txt that load.`);
  const { disagreements, rows } = botAnswers;
  for (const [treatment, same] of Map.groupBy(disagreements, (each) => each.treatment)) {
    const sentences = same.map(({ sentence }) => sentence);
    if (treatment === 'busy') {
      for (const sentence of sentences) yield unchecked(say`Some bots’ user agents. ${sentence}`);
      continue;
    }
    const [harm, may] = TREATMENTS[treatment];
    yield finding({
      id: `bots ${treatment}`,
      harm,
      title: say`${listSome(same.flatMap(({ bots }) => bots.map(({ name }) => name)))} ${may}`,
      evidence: [...sentences, [ONLY_A_HINT]],
      fix: say`See in the firewall’s events or the access log what the real bot gets. Exempt it if it is wanted, and otherwise say so in robots.txt.`,
    });
  }
  if (disagreements.length > 0) return;
  const served = rows
    .filter(({ state, answer }) => state === 'allowed' && answer.endsWith('200'))
    .map(({ bot }) => bot.name);
  yield served.length > 0
    ? passed(
        say`The home page also loads under the user agent of ${listSome(served, served.length)}. The real bots may be treated differently.`,
      )
    : unchecked(say`The answers to bots’ user agents. ${botAnswers.summary}`);
}
