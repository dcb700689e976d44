import type { Dialect } from './dialect';
import type { Group } from './file';
import { isRule, type RobotsRecord } from './record';

export function buildGroups(records: readonly RobotsRecord[], { readsTypos, runEnder }: Dialect): Group[] {
  const groups: Group[] = [];
  let group: Group | undefined;
  let inRun = false;
  for (const record of records) {
    if (!readsTypos && record.isTypo) {
      // A dialect that reads no typos sees an unknown field here or, if the colon is missing, no record at all.
      if (runEnder === 'any-record' && record.hasColon) inRun = false;
    } else if (record.field === 'user-agent') {
      if (group && inRun) {
        group.agents.push(record);
      } else {
        group = { agents: [record], rules: [], others: [] };
        groups.push(group);
        inRun = true;
      }
    } else if (isRule(record)) {
      group?.rules.push(record);
      inRun = false;
    } else {
      group?.others.push(record);
      if (runEnder === 'any-record' || runEnder === record.field) inRun = false;
    }
  }
  return groups;
}

/** A cache key: two lists of groups from one file have the same key exactly when they hold the same rules. */
export function rulesKey(groups: readonly Group[]): string {
  let key = '';
  for (const { rules } of groups) if (rules[0]) key += `${rules[0].line}-${rules.at(-1)!.line}:${rules.length} `;
  return key;
}
