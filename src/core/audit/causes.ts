// One cause is one finding, however many checks show it.
import { type AuditFinding, type Topic, worstHarmFirst } from '../stored/audit-record';
import { count } from '../text/format';
import { plainText, say, verbatim } from '../text/sentence';
import type { AuditFacts } from './facts';
import { markOn } from './marks';
import { type Found, finding } from './results';

export type Placed = Found & { topic: Topic };

/** Past this many, rules share one finding. */
const MOST_RULES = 20;
export const MORE_RULES = 'more rules';

/** `same` are worst first. The first speaks for all, and the others add what they showed. */
function merged(same: readonly Placed[], origin: string): AuditFinding {
  const lead = same.find(({ leads }) => leads) ?? same[0]!;
  const { id, topic, title, fix, lines } = lead;
  const isRestatement = (other: Placed): boolean => other.topic === 'file' && other.rule !== undefined;
  const others = [
    ...Map.groupBy(
      same.filter((other) => plainText(other.title) !== plainText(title) && !isRestatement(other)),
      (other) => plainText(other.title),
    ).values(),
  ].map(([first]) => first!);
  return {
    id,
    topic,
    harm: same[0]!.harm,
    title,
    evidence: [...lead.evidence, ...others.map((other) => say`Also: ${other.title}.`)],
    fix,
    lines,
    affected: [lead, ...others].flatMap(({ affected }) => affected),
    // One that rests on no line is marked by its words, so that it comes back when they change.
    markable: lead.markable ?? { origin, fault: 'audit', lines: [], label: plainText(title) },
    rule: lead.rule,
  };
}

function together(rules: readonly AuditFinding[], origin: string): AuditFinding {
  const { topic, harm } = rules[0]!;
  const found = finding({
    id: MORE_RULES,
    harm,
    title: say`${count(rules.length, 'more rule')} ${rules.length === 1 ? 'blocks' : 'block'} URLs that the site uses`,
    rows: rules.map(({ rule, title }) => say`${verbatim(rule!.text)}, on line ${rule!.line}: ${title}`),
    fix: say`Go through them in this order. Narrow or remove each that blocks pages which should be found.`,
  });
  return merged([{ ...found, topic }], origin);
}

/** Worst first. Within one degree of harm, they keep their order. */
export function byCause(found: readonly Placed[], { snapshot: { origin }, marks }: AuditFacts): AuditFinding[] {
  const findings = [...Map.groupBy(found.toSorted(worstHarmFirst), ({ id }) => id).values()].map((same) =>
    merged(same, origin),
  );
  const rest = new Set(
    findings
      .filter(({ rule, harm, markable }) => rule && harm !== 'note' && !markOn(markable, marks))
      .slice(MOST_RULES),
  );
  if (rest.size === 0) return findings;
  return [...findings.filter((each) => !rest.has(each)), together([...rest], origin)].sort(worstHarmFirst);
}
