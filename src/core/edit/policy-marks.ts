// The comments that AI policy writes. They are all that it remembers, so a block can be taken back in any later draft.
import type { Group, RobotsFile } from '../robots/file';
import { parseRobotsText } from '../robots/parse';
import type { RobotsRecord } from '../robots/record';
import { lineText } from '../robots/source-lines';
import { keepingComment, ruleLines } from '../robots/write-lines';
import type { Edit } from './apply-edits';

export const HEADINGS = {
  blocked: '# AI policy: these bots are kept out of the whole site',
  allowed: '# AI policy: these bots may crawl, within these rules',
};

/** Closes a group that has rules of its own. */
export const CLOSING_LINE = 'Disallow: / # AI policy';

const PARKED = '# Off while blocked: ';

/** Turns a line into a comment, from which it can be brought back. */
export function parking(file: RobotsFile, record: RobotsRecord): Edit {
  const text = record.text.includes('\ufffd') ? ruleLines([record])[0]! : record.text;
  return { place: 'replacing', line: record.line, text: keepingComment(file, record.line, PARKED + text) };
}

export interface ParkedLine {
  record: RobotsRecord;
  /** Brings it back. */
  edit: Edit;
}

export function parkedLines(file: RobotsFile, from = 1, to = file.lineStarts.length): ParkedLine[] {
  const parked: ParkedLine[] = [];
  for (let line = from; line <= to; line++) {
    const written = lineText(file, line);
    const text = written.slice(PARKED.length);
    const record = written.startsWith(PARKED) ? parseRobotsText(text).records[0] : undefined;
    if (record) parked.push({ record, edit: { place: 'replacing', line, text } });
  }
  return parked;
}

export function parkedRules(file: RobotsFile, group: Group): ParkedLine[] {
  const next = file.groups.find(({ agents }) => agents[0]!.line > group.agents.at(-1)!.line);
  return parkedLines(file, group.agents[0]!.line, next?.agents[0]?.line).filter(
    ({ record }) => record.field !== 'user-agent',
  );
}

export const isOurClosing = (file: RobotsFile, { line }: RobotsRecord): boolean =>
  lineText(file, line) === CLOSING_LINE;

/** The group that we wrote for blocked bots, as long as it still says only that. */
export function ourBlockedGroup(file: RobotsFile): Group | undefined {
  return file.groups.find(
    ({ agents: [first], rules }) =>
      first!.line > 1 &&
      lineText(file, first!.line - 1) === HEADINGS.blocked &&
      ruleLines(rules).join() === 'Disallow: /',
  );
}
