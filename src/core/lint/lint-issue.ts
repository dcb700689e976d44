import type { Bot } from '../bots/bot';
import { GOOGLE, type OperatorDialect, YANDEX } from '../bots/dialects';
import type { RobotsFile } from '../robots/file';
import { plainText, type Sentence } from '../text/sentence';
import type { LintId } from './catalogue';

/**
 * `error`: major bots will crawl or skip something against the file's evident intent.
 * `warning`: a line does nothing, is invalid, or is read differently by different bots.
 */
export type Level = 'error' | 'warning' | 'note';

export const SITE_BLOCK_IDS: readonly LintId[] = ['site-closed', 'site-closed-by-name'];

export interface LintIssue {
  /** Issues with one id and level are folded together. */
  id: LintId;
  level: Level;
  /** 0 for the file as a whole. */
  line: number;
  sentence: Sentence;
  /** The sentence as plain text. */
  message: string;
  /** What should stand in the line's place: one line or more, or '' to delete it. */
  fix?: string;
  /** Whose line it is, where that is a platform or a CDN. */
  author?: string;
  /** The same issue with another fix, where the line can have meant either. */
  alternative?: LintIssue;
}

export interface FoldedIssue extends LintIssue {
  repeats: LintIssue[];
  /** The line of every repeat. Views are sent only the first few repeats in full, so they need this for the rest. */
  repeatLines: number[];
}

export interface Subject {
  file: RobotsFile;
  origin: string;
  /** Undefined for a file that was not fetched, such as a draft. */
  contentType?: string;
  /** Issues that the user has marked as intended are left out. */
  isIntended?: (issue: LintIssue) => boolean;
}

/** It may yield undefined during long work, so that its caller can pause. */
export type Check = (subject: Subject) => Iterable<LintIssue | undefined>;

const withLevel =
  (level: Level) =>
  (id: LintId, line: number, words: string | Sentence, fix?: string): LintIssue => {
    const sentence = typeof words === 'string' ? [words] : words;
    return { id, level, line, sentence, message: plainText(sentence), fix };
  };

export const error = withLevel('error');
export const warning = withLevel('warning');
export const note = withLevel('note');

/** Issues that are about one operator's way of reading. */
const QUIRKS: Partial<Record<LintId, OperatorDialect>> = { 'yandex-ranks': YANDEX, 'index-opens-folder': GOOGLE };

/** Issues are the errors and warnings. The notes take in the quirks of bots that the user has not chosen. */
export function issuesAndNotes(
  lintIssues: readonly FoldedIssue[],
  bot: Bot,
): { issues: FoldedIssue[]; notes: FoldedIssue[] } {
  const isIssue = ({ id, level }: FoldedIssue): boolean =>
    level !== 'note' && (QUIRKS[id] ?? bot.dialect) === bot.dialect;
  return {
    issues: lintIssues.filter(isIssue),
    notes: lintIssues.filter((each) => !isIssue(each)).map((each) => ({ ...each, level: 'note' })),
  };
}
