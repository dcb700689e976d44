// The linter's issues, as a client reads them.

import { BING } from '../bots/dialects';
import { GOOGLEBOT } from '../bots/lookup';
import { fileOrEmpty } from '../compare/versions';
import { rulesAreKnown } from '../crawl/file-status';
import type { DraftFix } from '../draft/issue-fix';
import { isKeptOut, siteBlockFor } from '../explain/site-block';
import { intentOf, markableLintIssue, markOn } from '../issues/intended';
import { severityOf } from '../issues/severity';
import { type FoldedIssue, type LintIssue, lint, unfold } from '../lint';
import { fixFor } from '../lint/fixes';
import { type LintId, SITE_BLOCK_IDS } from '../lint/lint-issue';
import { lineText } from '../robots/source-lines';
import { say, verbatim } from '../text/sentence';
import { hideCredentials } from '../urls/web-url';
import { type FileFacts, fileInUse } from './facts';
import { type AuditResults, auditIssue, auditIssueId, causeAt, type FoundIssue, passed } from './results';

/** An issue's own message is for whoever edits the file. These say what it means for the site. */
const TITLES: Partial<Record<LintId, string>> = {
  'agent-text': 'A bot’s name is written in a way that some crawlers misread',
  'bad-delay': 'A request to crawl more slowly is ignored',
  'bad-preference': 'A statement on how content may be used is not valid',
  'bad-sitemap': 'A sitemap’s URL in robots.txt leads nowhere',
  'bare-sitemap': 'A sitemap is listed in a way that crawlers ignore',
  'blocked-assets': 'A rule may keep Google from the site’s scripts and styles',
  'blocked-sitemap': 'Googlebot may not read the sitemap',
  'cdn-block-undone': 'A rule lets in a bot that the CDN is set to keep out',
  'cdn-opens-site': 'The site is meant to be blocked, but its CDN allows crawling',
  'content-type': 'robots.txt is not sent as plain text',
  'costly-delay': 'Some search engines are asked to crawl slowly',
  'cut-by-hash': 'A rule is cut short, and covers other URLs than meant',
  'double-slash': 'A rule with a stray slash misses the URLs it was meant for',
  'drops-general-rules': 'A bot with rules of its own skips the rules for all bots',
  duplicate: 'robots.txt repeats some of its rules',
  escapes: 'A rule’s special characters are read differently by different crawlers',
  'former-name': 'A bot is blocked under a name that it no longer uses',
  'full-address': 'A rule holds a full URL, so it does nothing',
  'garbled-sitemap': 'A sitemap’s URL in robots.txt is garbled',
  host: 'robots.txt has an outdated Host line',
  'host-in-path': 'A rule holds the site’s name, so it misses its URLs',
  'index-opens-folder': 'Search engines disagree on whether a folder is allowed',
  'inner-anchor': 'A misplaced $ keeps a rule from working',
  'local-sitemap': 'robots.txt names a sitemap that crawlers cannot reach',
  'long-line': 'A line is too long for Google to read whole',
  'missing-colon': 'A line lacks its colon, so some crawlers skip it',
  'never-decides': 'A rule is overruled by another, and has no effect',
  'no-colon': 'A line lacks its colon, so crawlers skip it',
  'no-leading-slash': 'A rule lacks its first slash, so it does nothing',
  'no-sitemap': 'robots.txt does not point crawlers to a sitemap',
  'no-such-bot': 'Some rules are addressed to a bot that does not exist',
  noindex: 'A noindex in robots.txt does not keep pages out of Google',
  'not-plain-text': 'What is served as robots.txt is not a plain text file',
  'not-utf-8': 'A rule is saved in the wrong encoding, and misses its URLs',
  'odd-character': 'A hidden character changes what crawlers read',
  'only-cdn': 'robots.txt holds only what the CDN adds',
  'opened-to-ai-bot': 'An AI bot may crawl what is blocked for other bots',
  'outside-group': 'Some rules are addressed to no bot, so they do nothing',
  prose: 'robots.txt holds text that crawlers skip',
  'quoted-path': 'A rule is in quotation marks, so it does nothing',
  regexp: 'A rule uses a pattern that robots.txt does not support',
  'relative-sitemap': 'A sitemap’s URL is incomplete, so Google ignores it',
  'run-on': 'Several lines have run together, and are misread',
  'same-reach': 'A rule is needless, since another covers the same URLs',
  'secret-path': 'robots.txt gives away a sensitive URL',
  'several-agents': 'Several bots are named on one line, and not all are reached',
  'several-paths': 'Several paths are on one line, so the rule misses them',
  'several-sitemaps': 'Several sitemaps are on one line, so none is found',
  'shared-group': 'Rules that were meant for one bot also bind another',
  'signal-contradicts': 'The stated policy on AI contradicts the rules',
  'signal-missed': 'Some bots do not get the stated policy on AI',
  space: 'A space in a rule changes which URLs it covers',
  spelling: 'A misspelt line is skipped by some crawlers',
  'too-large': 'robots.txt is too large, and its last rules are ignored',
  'unknown-field': 'robots.txt has a line that crawlers do not know',
  'unknown-spelling': 'A misspelt line is ignored',
  unreadable: 'robots.txt has a line that crawlers cannot read',
  'yandex-ranks': 'Yandex may read some rules differently',
};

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
    title: [
      isSiteBlock
        ? lintIssue.message.replace(/\.$/, '')
        : (TITLES[id] ?? 'A line of robots.txt is not read as it was meant'),
    ],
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
  return [...parts.values()].map(([first, ...repeats]) => ({
    ...first!,
    repeats,
    repeatLines: repeats.map(({ line }) => line),
  }));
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
