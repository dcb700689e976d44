// "Mark as intended": the user's marks on rules and issues, which then raise no alarm.
import { fileStatus } from '../crawl/file-status';
import { fileOf } from '../crawl/judge';
import type { Snapshot } from '../crawl/snapshot';
import type { LintId } from '../lint/catalogue';
import { type FoldedIssue, type LintIssue, SITE_BLOCK_IDS } from '../lint/lint-issue';
import type { RobotsFile } from '../robots/file';
import { lineKey, lineText } from '../robots/source-lines';
import { shorten } from '../text/site-text';

export const NOTE_LIMIT = 500;

export interface Mark {
  origin: string;
  /** The id of the linter's check or of the issue; absent for a rule. */
  fault?: string;
  /** The `lineKey` of each line. Empty for an issue about the whole file. */
  lines: string[];
  /** For an issue of pages, the URLs on which it is intended. On any other it still shows. */
  urls?: string[];
  /** The rule, or the issue's words. */
  label: string;
  note: string;
  at: number;
  /** When its lines were seen to be gone. It stays lapsed, since a rule that comes back may be an accident. */
  lapsedAt?: number;
}

/** What a click would mark. */
export type Markable = Pick<Mark, 'origin' | 'fault' | 'lines' | 'urls' | 'label'>;

export interface SiteMarks {
  origin: string;
  marks: Mark[];
}

/** These only say what a rule blocks, so to intend one is to intend the rule. */
const ABOUT_THE_BLOCK: readonly LintId[] = [...SITE_BLOCK_IDS, 'blocked-assets', 'secret-path'];

const subjectOf = (id: LintId): string | undefined => (ABOUT_THE_BLOCK.includes(id) ? undefined : id);

export function markableRule(origin: string, file: RobotsFile, line: number): Markable {
  return { origin, lines: [lineKey(file, line)], label: shorten(lineText(file, line).trim(), 300) };
}

export function markableLintIssue(origin: string, file: RobotsFile, lintIssue: FoldedIssue): Markable {
  const lines = [lintIssue.line, ...lintIssue.repeatLines].filter((line) => line > 0);
  const keys = [...new Set(lines.map((line) => lineKey(file, line)))];
  const fault = subjectOf(lintIssue.id);
  if (!fault && keys.length === 1) return markableRule(origin, file, lintIssue.line);
  return { origin, ...(fault && { fault }), lines: keys, label: lintIssue.message };
}

export function isSameMark(a: Markable, b: Markable): boolean {
  const identity = ({ origin, fault, lines, urls, label }: Markable): string =>
    JSON.stringify([origin, fault, urls ?? (lines.length > 0 ? lines : label)]);
  return identity(a) === identity(b);
}

/** The mark in force by which an issue is intended. Where it has several lines or URLs, each must be marked. */
export function markOn({ origin, fault, lines, urls, label }: Markable, marks: readonly Mark[]): Mark | undefined {
  const own = marks.filter((mark) => mark.lapsedAt === undefined && mark.origin === origin && mark.fault === fault);
  if (lines.length === 0 && !urls) return own.find((mark) => mark.label === label);
  const markOf = new Map(own.flatMap((mark) => (mark.urls ?? mark.lines).map((part) => [part, mark])));
  const found = (urls ?? lines).map((part) => markOf.get(part));
  return found.every(Boolean) ? found[0] : undefined;
}

export interface Intent {
  /** `key` is the rule's `lineKey`. */
  ofRule: (origin: string, key: string) => Mark | undefined;
  ofPage: (issue: string, url: string) => Mark | undefined;
  ofLintIssue: (origin: string, file: RobotsFile, fault: LintIssue) => Mark | undefined;
}

/** Looks up the marks that are in force. */
export function intentOf(marks: readonly Mark[]): Intent {
  const keyOf = (origin: string, fault: string | undefined, text: string): string => `${origin} ${fault ?? ''} ${text}`;
  function keysOf({ origin, fault, lines, urls, label }: Mark): string[] {
    if (urls) return urls.map((url) => keyOf('', fault, url));
    return (lines.length > 0 ? lines : [label]).map((text) => keyOf(origin, fault, text));
  }
  const inForce = marks.filter(({ lapsedAt }) => lapsedAt === undefined);
  const index = new Map(inForce.flatMap((mark) => keysOf(mark).map((key) => [key, mark])));
  return {
    ofRule: (origin, key) => index.get(keyOf(origin, undefined, key)),
    ofPage: (issue, url) => (index.size === 0 ? undefined : index.get(keyOf('', issue, url))),
    ofLintIssue: (origin, file, { id, line, message }) =>
      index.size === 0 ? undefined : index.get(keyOf(origin, subjectOf(id), line > 0 ? lineKey(file, line) : message)),
  };
}

export const NO_INTENT: Intent = intentOf([]);

/** Drops the lines that the site no longer has. Gives the same list where nothing lapses, or the fetch shows no rules either way. */
export function lapse(marks: Mark[], snapshot: Snapshot): Mark[] {
  const status = fileStatus(snapshot);
  if (status === 'withheld' || status === 'failing') return marks;
  const file = status === 'file' ? fileOf(snapshot.outcome) : undefined;
  const present = new Set(file?.lineStarts.map((_, at) => lineKey(file, at + 1)));
  const after = marks.map((mark) => {
    const lines = mark.lines.filter((key) => present.has(key));
    if (mark.lapsedAt !== undefined || mark.at > snapshot.fetchedAt || lines.length === mark.lines.length) return mark;
    return lines.length > 0 ? { ...mark, lines } : { ...mark, lapsedAt: snapshot.fetchedAt };
  });
  return after.some((mark, at) => mark !== marks[at]) ? after : marks;
}

/** Drops the URLs on which an intended issue has been seen to be gone. Should it come back, that may be an accident. */
export function lapseOn(marks: Mark[], { fault, urls: gone = [] }: Markable, at: number): Mark[] {
  return marks.map((mark) => {
    const urls = mark.urls?.filter((url) => !gone.includes(url));
    if (mark.fault !== fault || mark.lapsedAt !== undefined || urls?.length === mark.urls?.length) return mark;
    return urls!.length > 0 ? { ...mark, urls } : { ...mark, lapsedAt: at };
  });
}
