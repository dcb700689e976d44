// The comments that AI policy writes. They are all that it remembers, so a block can be taken back in any later draft.
import { isSetting } from '../explain/bot-settings';
import { type Group, isRule, type RobotsFile, type RobotsRecord } from '../robots/file';
import { parseRobotsText } from '../robots/parse';
import { lineText, recordAt } from '../robots/source-lines';
import { ruleLines } from '../robots/write-lines';
import { type Edit, replacementOf } from './apply-edits';
import { settingsOf } from './group-edits';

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
  return replacementOf(file, record.line, PARKED + text);
}

export const isParked = (file: RobotsFile, line: number): boolean => lineText(file, line).startsWith(PARKED);

interface ParkedLine {
  record: RobotsRecord;
  /** Brings it back. */
  edit: Edit;
}

export function parkedLines(file: RobotsFile, from = 1, to = file.lineStarts.length): ParkedLine[] {
  const parked: ParkedLine[] = [];
  for (let line = from; line <= to; line++) {
    if (!isParked(file, line)) continue;
    const text = lineText(file, line).slice(PARKED.length);
    const [record] = parseRobotsText(text).records;
    if (record) parked.push({ record, edit: { place: 'replacing', line, text } });
  }
  return parked;
}

/** Brings back the parked User-agent lines that are wanted, with the settings that were parked under them. */
export function returning(file: RobotsFile, isWanted: (agent: RobotsRecord) => boolean): Edit[] {
  const parked = new Map(parkedLines(file).map((each) => [each.edit.line, each]));
  const edits: Edit[] = [];
  let isUnderWanted = false;
  let isInRun = false;
  for (let line = 1; parked.size > 0 && line <= file.lineStarts.length; line++) {
    const { record = recordAt(file, line), edit } = parked.get(line) ?? {};
    if (!record) continue;
    const isAgent = record.field === 'user-agent';
    if (isRule(record) || (isAgent && !isInRun)) isUnderWanted = false;
    isInRun = isAgent;
    const returns: boolean = edit !== undefined && (isAgent ? isWanted(record) : isUnderWanted && isSetting(record));
    if (returns) edits.push(edit!);
    isUnderWanted ||= returns;
  }
  return edits;
}

/** Gives a group that we closed what it said before. */
export function reopening(file: RobotsFile, { agents, rules }: Group): Edit[] {
  const next = file.groups.find((group) => group.agents[0]!.line > agents.at(-1)!.line);
  const parked = parkedLines(file, agents[0]!.line, next?.agents[0]?.line).filter(({ record }) => isRule(record));
  const closings = rules.filter(({ line }) => lineText(file, line) === CLOSING_LINE);
  // A group that had no rule ended the file. Without one it would now join the group below.
  const text = next && parked.length === 0 && closings.length === rules.length ? 'Disallow:' : '';
  return [...parked.map(({ edit }) => edit), ...closings.map(({ line }): Edit => ({ place: 'replacing', line, text }))];
}

export const hasHeading = (file: RobotsFile, { agents }: Group, heading: string): boolean =>
  agents[0]!.line > 1 && lineText(file, agents[0]!.line - 1) === heading;

/** Whether we wrote the group for blocked bots, and it still holds only that and copies of the file's other lines. */
export function isOurBlock(file: RobotsFile, group: Group): boolean {
  const isCopy = (setting: RobotsRecord): boolean =>
    file.records.some((other) => other !== setting && other.text === setting.text);
  return (
    hasHeading(file, group, HEADINGS.blocked) &&
    ruleLines(group.rules).join() === 'Disallow: /' &&
    settingsOf(group).every(isCopy)
  );
}
