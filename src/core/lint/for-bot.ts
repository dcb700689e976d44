import type { Bot } from '../bots/bot';
import { GOOGLE, type OperatorDialect, YANDEX } from '../bots/dialects';
import type { FoldedIssue, LintId } from './lint-issue';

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
