import { areSameBytes } from '../robots/ascii';
import { GOOGLE_PARSER } from '../robots/dialect';
import type { RobotsFile } from '../robots/file';
import { buildGroups } from '../robots/groups';
import type { RobotsRecord, Rule } from '../robots/record';
import { isRule } from '../robots/record';
import { endOfPlainStart } from '../robots/rule-set';
import { commonEnds } from './common-records';

/*
 * Where an edit leaves the groups as they were, a URL can flip only if an edited rule matches it. Such a URL starts as
 * that rule does, so a rule that starts otherwise plays no part, and need not even be compiled.
 *
 *   edited: /shop/hats        kept: /shop/, /shop/hats/felt, /*.pdf        left out: /blog/, /shop/shoes
 */

export type FilePair = readonly [before: RobotsFile, after: RobotsFile];

/** Each edited rule is compared with every other rule, so larger edits skip this shortcut. */
const MOST_EDITED_RULES = 50;

function startAlike(a: Rule, b: Rule, length: number): boolean {
  return areSameBytes(a.bytes, a.valueStart, b.bytes, b.valueStart, length);
}

/** Whether the record ends a run of User-agent lines in every dialect. */
const endsRunOfAgents = (record: RobotsRecord): boolean => isRule(record) && !record.isTypo;

const plainLength = (rule: Rule): number => endOfPlainStart(rule) - rule.valueStart;

/** Which of these records must stay. One rule stays after each other record, so that no groups join. */
function placesKept(records: readonly RobotsRecord[], edited: readonly Rule[]): number[] {
  const lengths = edited.map(plainLength);
  const mayMeetEdit = (rule: Rule): boolean => {
    const length = plainLength(rule);
    return edited.some((each, at) => startAlike(rule, each, Math.min(length, lengths[at]!)));
  };
  const kept: number[] = [];
  let isRunEnded = false;
  records.forEach((record, at) => {
    if (isRunEnded && isRule(record) && !mayMeetEdit(record)) return;
    kept.push(at);
    isRunEnded = isRule(record) && (isRunEnded || endsRunOfAgents(record));
  });
  return kept;
}

/** The files without the rules that their difference cannot touch. Between these, the same URLs flip by the same rules. */
export function nearEdit(files: FilePair): FilePair {
  const [old, current] = [files[0].records, files[1].records];
  const [head, tail] = commonEnds(old, current);

  const middleOf = (records: RobotsRecord[], margin = 0): RobotsRecord[] =>
    records.slice(Math.max(0, head - margin), records.length - tail + margin);
  const edited = [...middleOf(old), ...middleOf(current)];
  const keepsGroups =
    edited.length === 0 ||
    (!edited.some(({ field }) => field === 'user-agent') &&
      [old, current].every((records) => middleOf(records, 1).some(endsRunOfAgents)));
  if (!keepsGroups || edited.length > MOST_EDITED_RULES) return files;

  const rules = edited.filter(isRule);
  const [inHead, inTail] = [placesKept(old.slice(0, head), rules), placesKept(old.slice(old.length - tail), rules)];
  function narrowed(file: RobotsFile): RobotsFile {
    const all = file.records;
    const records = [
      ...inHead.map((at) => all[at]!),
      ...middleOf(all),
      ...inTail.map((at) => all[all.length - tail + at]!),
    ];
    return { ...file, records, groups: buildGroups(records, GOOGLE_PARSER), memos: new Map() };
  }
  return [narrowed(files[0]), narrowed(files[1])];
}
