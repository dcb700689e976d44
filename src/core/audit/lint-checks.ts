// The linter's issues, as a client reads them.

import { BING } from '../bots/dialects';
import { GOOGLEBOT } from '../bots/lookup';
import { fileOrEmpty } from '../compare/versions';
import { rulesAreKnown } from '../crawl/file-status';
import type { DraftFix } from '../draft/issue-fix';
import { isKeptOut, siteBlockFor } from '../explain/site-block';
import { intentOf, markableLintIssue, markOn } from '../issues/intended';
import { severityOf } from '../issues/severity';
import { type FoldedIssue, folded, type LintIssue, lint, unfold } from '../lint';
import { fixFor, LINT_TITLES, type LintId } from '../lint/catalogue';
import { SITE_BLOCK_IDS } from '../lint/lint-issue';
import { lineText } from '../robots/source-lines';
import { say, verbatim } from '../text/sentence';
import { hideCredentials } from '../urls/web-url';
import { type FileFacts, fileInUse } from './facts';
import { type AuditResults, auditIssue, auditIssueId, causeAt, type FoundIssue, passed } from './results';

/** Notes that say nothing which the rest of the report does not. */
const REDUNDANT_NOTES: LintId[] = ['preference', 'clean-param', 'site-closed'];
/** The issue is a rule's effect, which other checks may show too. So each of its lines is a cause of its own. */
const OF_A_RULE: LintId[] = [...SITE_BLOCK_IDS, 'blocked-assets'];

function fromLintIssue(facts: FileFacts, lintIssue: FoldedIssue, isParted: boolean): FoundIssue {
  const snapshot = fileInUse(facts);
  const file = fileOrEmpty(snapshot.outcome);
  const markable = markableLintIssue(snapshot.origin, file, lintIssue);
  const { id, level, line, sentence, fix, repeats, author } = lintIssue;
  const cause = OF_A_RULE.includes(id) ? causeAt({ snapshot, line }) : undefined;
  const isSiteBlock = SITE_BLOCK_IDS.includes(id);
  const others = repeats.length > 0 ? ' Treat the other lines likewise.' : '';
  const correction = fix ? `Replace line ${line} as follows.${others}` : `Delete line ${line}.${others}`;
  const mark = isParted && markOn(markable, facts.marks) ? ' intended' : '';
  const isWholeBlock = level === 'error';
  const deletion: DraftFix | undefined =
    isSiteBlock && (isWholeBlock || id === 'site-closed-by-name') && cause
      ? { kind: 'delete', keys: cause.markable.lines }
      : undefined;
  const found = auditIssue(facts, {
    ...(isSiteBlock
      ? { issue: 'site-blocked', variant: isWholeBlock ? undefined : 'partly' }
      : { issue: 'robots-error', variant: level }),
    // The linter speaks for the search engines, whichever bot the audit is for.
    bot: GOOGLEBOT,
    cause: `${id} ${level}${mark}`,
    markable,
    ...cause,
    title: [isSiteBlock ? lintIssue.message.replace(/\.$/, '') : LINT_TITLES[id]],
    evidence: [...(isSiteBlock ? [] : [sentence]), ...(author ? [[author]] : [])],
    rows: [lintIssue, ...repeats]
      .filter((each) => each.line > 0)
      .map((each) => say`Line ${each.line}: ${verbatim(hideCredentials(lineText(file, each.line)))}`),
    fix: [fix === undefined ? fixFor(id) : correction],
    lines: fix ? hideCredentials(fix) : undefined,
    draftFix: fix === undefined ? deletion : { kind: 'correct', lintId: id, keys: markable.lines },
  });
  if (id !== 'blocked-assets' || !cause) return found;
  // Where the pages show such a rule's effect, the two are one issue.
  const emptiesPages = facts.issues?.groups.some(
    (group) => group.cause === cause.cause && group.issue.id === 'needs-javascript',
  );
  return { ...found, id: auditIssueId(emptiesPages ? 'needs-javascript' : 'blocked-resources', cause.cause) };
}

/** Parts an issue's lines where each is a cause of its own, and those that are marked as intended from the rest. */
function parted(lintIssue: FoldedIssue, isIntended: (line: LintIssue) => boolean): FoldedIssue[] {
  const parts = Map.groupBy(unfold([lintIssue]), (each) => (OF_A_RULE.includes(each.id) ? each : isIntended(each)));
  return [...parts.values()].map(folded);
}

/** The rule that blocks the site for Googlebot only because two groups have run together. */
function siteBlockByJoin(facts: FileFacts): string | undefined {
  const snapshot = fileInUse(facts);
  const file = fileOrEmpty(snapshot.outcome);
  const isByJoin = isKeptOut(file, GOOGLEBOT) && !isKeptOut(file, { ...GOOGLEBOT, dialect: BING });
  return isByJoin ? causeAt({ snapshot, line: siteBlockFor(file, GOOGLEBOT)!.rule.line })!.cause : undefined;
}

export function* lintChecks(facts: FileFacts): AuditResults {
  const snapshot = fileInUse(facts);
  const { outcome, origin } = snapshot;
  if (outcome.kind !== 'found' || !rulesAreKnown(snapshot)) return;
  const file = fileOrEmpty(outcome);
  const intent = intentOf(facts.marks);
  const lacksSitemap = facts.triedSitemap?.entries === 0;
  const lintIssues = (yield* lint({ file, origin, contentType: outcome.contentType }))
    .filter(({ level, id }) => level !== 'note' || !REDUNDANT_NOTES.includes(id))
    // The sitemaps' own checks name the rule, or say that there is none.
    .filter(({ id }) => id !== 'no-sitemap' || !lacksSitemap)
    .filter(({ id }) => id !== 'blocked-sitemap' || facts.bot !== GOOGLEBOT.name)
    .flatMap((lintIssue) => parted(lintIssue, (each) => intent.ofLintIssue(origin, file, each) !== undefined));
  if (lintIssues.every(({ level }) => level === 'note'))
    yield passed(say`robots.txt loads, and we found no mistake in how it is written.`);
  const joined = siteBlockByJoin(facts);
  for (const lintIssue of lintIssues) {
    const isParted = lintIssues.some((other) => other !== lintIssue && other.id === lintIssue.id);
    const found = fromLintIssue(facts, lintIssue, isParted);
    // The fix is then to part the groups, and not to delete the other bot's rule.
    yield joined && lintIssue.id === 'shared-group' && lintIssue.level === 'error'
      ? {
          ...found,
          id: auditIssueId('site-blocked', joined),
          issue: 'site-blocked',
          cause: joined,
          severity: severityOf({ id: 'site-blocked' }, {}, GOOGLEBOT),
          title: say`Another bot’s rule blocks the whole site for Googlebot`,
          leads: true,
        }
      : found;
  }
}
