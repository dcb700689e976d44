// The work on one robots.txt file, which both web workers do, so that a huge file holds nothing up.
import { botNamed } from '../core/bots/lookup';
import { summariseChange } from '../core/compare/change-summary';
import { type DiffLine, lineDiff } from '../core/compare/line-diff';
import type { ListedPaths } from '../core/compare/listed-flips';
import { fileOrEmpty, type Versions } from '../core/compare/versions';
import type { Fetch } from '../core/crawl/file-status';
import { isSameAnswer, type Outcome } from '../core/crawl/snapshot';
import type { Edit } from '../core/draft/apply-edits';
import { summariseEdits } from '../core/draft/correction';
import { type Flip, findFlip } from '../core/draft/flip-edit';
import { mergeInto } from '../core/draft/merge';
import { type Explanation, explain } from '../core/explain/explain';
import { intentOf, type Mark } from '../core/issues/intended';
import { lint } from '../core/lint';
import type { FoldedIssue, LintIssue } from '../core/lint/lint-issue';
import { type AllBotsReport, allBotsReport } from '../core/page/all-bots';
import type { RobotsFile } from '../core/robots/file';
import { type Control, withPauses } from '../core/task';

const OUTCOMES_KEPT = 4;

let recent: Outcome[] = [];

/** Every call brings a new copy of the live file. The one from before has been parsed and indexed already. */
export function known(outcome: Outcome): Outcome {
  const same = recent.find((each) => isSameAnswer(each, outcome)) ?? outcome;
  recent = [same, ...recent.filter((each) => each !== same)].slice(0, OUTCOMES_KEPT);
  return same;
}

export const knownFile = (outcome: Outcome): RobotsFile => fileOrEmpty(known(outcome));

const REPEATS_SHOWN = 300;
const CAUSES_SHOWN = 20;

export const fileCalls = {
  async lint(outcome: Outcome, origin: string, marks: readonly Mark[], control: Control): Promise<FoldedIssue[]> {
    if (outcome.kind !== 'found') return [];
    const file = knownFile(outcome);
    const intent = intentOf(marks);
    const isIntended = (issue: LintIssue): boolean => intent.ofLintIssue(origin, file, issue) !== undefined;
    const lintIssues = await withPauses(lint({ file, origin, contentType: outcome.contentType, isIntended }), control);
    return lintIssues.map((lintIssue) => ({ ...lintIssue, repeats: lintIssue.repeats.slice(0, REPEATS_SHOWN) }));
  },

  effectOfEdits: (outcome: Outcome, edits: Edit[], bot: string, control: Control, listed?: ListedPaths) =>
    withPauses(summariseEdits(known(outcome), edits, { bot: botNamed(bot), listed }), control),

  explain: (outcome: Outcome, bot: string, url: string): Explanation => explain(knownFile(outcome), botNamed(bot), url),

  allBots: ({ outcome, redirects }: Fetch, url: string, ownTokens: readonly string[]): AllBotsReport =>
    allBotsReport({ outcome: known(outcome), redirects }, url, ownTokens),

  mergeInto,

  findFlip: (outcome: Outcome, bot: string, url: string, control: Control): Promise<Flip | undefined> =>
    withPauses(findFlip(knownFile(outcome), botNamed(bot), url), control),

  /** How one file differs from another, for every URL and line by line. */
  async compareFiles(versions: Versions, bot: string, control: Control) {
    const summarising = summariseChange(versions, { bot: botNamed(bot), causeLimit: CAUSES_SHOWN });
    const isChanged = ({ kind, text }: DiffLine): boolean => text !== '' && (kind === 'added' || kind === 'removed');
    return { effect: await withPauses(summarising, control), changedLines: lineDiff(versions).lines.filter(isChanged) };
  },
};
