// The linter knows only the file. Its corrections are held against the site's URLs before an audit offers them.
import { ANY_BOT } from '../bots/lookup';
import { fileOrEmpty } from '../compare/versions';
import { applyFix, type DraftFix, withoutRules } from '../draft/issue-fix';
import { formatProblem } from '../explain/not-plain-text';
import { isUtilityPage } from '../issues/utility-pages';
import type { LintId } from '../lint/lint-issue';
import type { RobotsFile } from '../robots/file';
import { createMatcher } from '../robots/matcher';
import { parseRobots } from '../robots/parse';
import { selectGroups } from '../robots/select-groups';
import type { AuditIssue } from '../stored/audit-record';
import type { Task } from '../task';
import { listSentences } from '../text/join-sentences';
import { type Sentence, say, verbatim } from '../text/sentence';
import { hideCredentials } from '../urls/web-url';
import { fileInUse, type ListFacts } from './facts';
import { type Guarded, guardedBy, lossesOf, nameUrls } from './fix-proof';
import { auditIssueId } from './results';

/** Their fix is to copy the rules of the * group. */
const COPYING: LintId[] = ['drops-general-rules', 'opened-to-ai-bot'];

const MOST_ROUNDS = 5;
const PAUSE_EVERY = 1024;

const asksForCopy = ({ id }: AuditIssue): boolean =>
  COPYING.some((lintId) => id.startsWith(auditIssueId('robots-error', lintId)));

const nameRules = (rules: readonly string[]): Sentence =>
  listSentences(
    rules.map((rule) => [verbatim(hideCredentials(rule))]),
    rules.length,
  );

const leavingOut = (rules: readonly string[]): Sentence =>
  rules.length > 0 ? say` Leave out ${nameRules(rules)}, which would block URLs that the site uses.` : [];

/** The rules of the * group that must not spread: those that an issue blames, and those that block a guarded URL. */
function* harmfulGeneralRules(file: RobotsFile, guarded: Guarded, blamed: readonly string[]): Task<string[]> {
  const match = createMatcher(file, ANY_BOT);
  const general = selectGroups(file, ANY_BOT).groups.flatMap(({ rules }) => rules.map(({ text }) => text));
  const harmful = new Set(general.filter((text) => blamed.includes(text)));
  for (const [at, path] of guarded.listed().paths.entries()) {
    if (at % PAUSE_EVERY === 0) yield;
    const { allowed, rule } = match(path);
    if (!allowed) harmful.add(rule!.text);
  }
  return [...harmful];
}

type Correction = Extract<DraftFix, { kind: 'correct' }>;

function* safeCorrection(
  facts: ListFacts,
  issue: AuditIssue,
  correction: Correction,
  guarded: Guarded,
): Task<AuditIssue> {
  const file = fileOrEmpty(fileInUse(facts).outcome);
  let without = correction.without ?? [];
  let lost: string[] = [];
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const draftFix = { ...correction, without };
    const { complete, urls, rules } = yield* lossesOf(
      file,
      parseRobots(yield* applyFix(file, facts.origin, draftFix)),
      guarded,
    );
    if (urls.length === 0) {
      const lines = issue.lines && withoutRules(issue.lines, without);
      if (issue.lines && !lines) break;
      const doubt = complete ? '' : ' The rules are too complex for us to prove that this blocks nothing in use.';
      return { ...issue, fix: say`${issue.fix}${leavingOut(without)}${doubt}`, lines, draftFix };
    }
    if (round === 0) lost = urls;
    without = [...new Set([...without, ...rules.map(({ text }) => text)])];
  }
  const fix = say`Written as it seems meant, it would block ${nameUrls(facts.origin, lost)}, which the site uses. Narrow it first, or delete it.`;
  return { ...issue, fix, lines: undefined, draftFix: undefined };
}

/** No fix that is left blocks a guarded URL, or spreads a rule that another issue blames. */
export function* withSafeFixes(facts: ListFacts, issues: readonly AuditIssue[]): Task<AuditIssue[]> {
  const file = fileOrEmpty(fileInUse(facts).outcome);
  const guarded = guardedBy(facts, issues);
  const blamed = issues.flatMap(({ rule, severity, urls }) =>
    rule?.origin === facts.origin && severity !== 'note' && !urls?.every(isUtilityPage) ? rule.text : [],
  );
  const harmful = issues.some(asksForCopy) ? yield* harmfulGeneralRules(file, guarded, blamed) : [];
  const safe: AuditIssue[] = [];
  for (const issue of issues) {
    const { draftFix, fix } = issue;
    const without = asksForCopy(issue) ? harmful : [];
    if (draftFix?.kind === 'correct' && !file.truncated && !formatProblem(file))
      safe.push(yield* safeCorrection(facts, issue, { ...draftFix, without }, guarded));
    else safe.push({ ...issue, fix: say`${fix}${leavingOut(without)}` });
  }
  return safe;
}
