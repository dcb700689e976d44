import type { Group, RobotsRecord } from '../robots/file';

/**
 * A record that looks as if it ends a group, though for RFC 9309 and Google the next User-agent lines join that group.
 */
export interface Join {
  separator: RobotsRecord;
  /** The agents that come to share the rules below, probably by accident. */
  above: RobotsRecord[];
  /** The first agent of the run that the rules were written for. */
  below: RobotsRecord;
}

export function accidentalJoins({ agents, rules, others }: Group): Join[] {
  const lastAgentLine = agents.at(-1)!.line;
  const separators = others.filter((record) => record.line < lastAgentLine);
  if (separators.length === 0 || rules.length === 0) return [];

  const lastRun = agents.filter((agent) => agent.line > separators.at(-1)!.line);
  const meant = new Set(lastRun.map((agent) => agent.value.toLowerCase()));
  const joins: Join[] = [];
  let next = 0;
  for (const separator of separators) {
    const first = next;
    while (agents[next]!.line < separator.line) next++;
    const above = agents.slice(first, next).filter((agent) => !meant.has(agent.value.toLowerCase()));
    if (above.length > 0) joins.push({ separator, above, below: lastRun[0]! });
  }
  return joins;
}
