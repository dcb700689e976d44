// What goes with a report and needs the site's lists: one robots.txt with its fixes, and the CSV of its URLs.
import { botNamed } from '../bots/lookup';
import { authorshipOf } from '../builders/authorship';
import { fileOrEmpty } from '../compare/versions';
import { fileStatus, rulesAreKnown } from '../crawl/file-status';
import type { Snapshot } from '../crawl/snapshot';
import { applyEdits, assertEditable, type Edit } from '../draft/apply-edits';
import { applyFix, copiesRules, type DraftFix, editsBeside } from '../draft/issue-fix';
import { lockedTextOf, withoutLocked } from '../draft/locked-lines';
import type { Cell } from '../import/rows/numbers';
import { namedSitemaps } from '../import/sitemaps/named-sitemaps';
import { CATALOGUE } from '../issues/catalogue';
import { SEVERITY_LABELS } from '../issues/entry';
import { isUtilityPage } from '../issues/utility-pages';
import { groupKey } from '../list/list-issues';
import { imageCrawlerOf } from '../page/checks/images';
import { editableText, exactText } from '../robots/exact-text';
import type { RobotsFile } from '../robots/file';
import { createMatcher } from '../robots/matcher';
import { parseRobots } from '../robots/parse';
import { lineText } from '../robots/source-lines';
import type { Audit, AuditIssue } from '../stored/audit-record';
import type { Task } from '../task';
import { count, messageOf } from '../text/format';
import { plainText, type Sentence, say, verbatim } from '../text/sentence';
import { shorten } from '../text/site-text';
import { hideCredentials, robotsUrl } from '../urls/web-url';
import { fileInUse, type ListFacts, rulesInUse } from './facts';
import { rankedIndexes, urlAt } from './page-issues';
import { unitName } from './presentation';
import { byBlockingRule } from './results';
import { type Guarded, guardedBy, lossesOf, usedUrls } from './safe-fixes';
import { address, nameUrls } from './wording';

/** One robots.txt with a report's fixes. Each goes in only once the comparison shows that it does no harm. */
export interface AllFixes {
  /** What visitors would get, with any lines of a CDN. */
  bytes: Uint8Array;
  /** What to upload. */
  text: string;
  /** By the id of an issue, the lines that its fix adds and removes. */
  included: { id: string; added: string[]; removed: string[] }[];
  excluded: { id: string; reason: Sentence }[];
  /** How many of the URLs that the site uses it was proved against. The home page is always one. */
  provedOn: number;
  /** The CDN whose lines stand in front of it. */
  cdn?: string;
  /** Where its platform has it changed. */
  where?: string;
}

/** The edits of lines go by the file's own line numbers. Allow rules come last, so that they are written against all else. */
const ORDER: DraftFix['kind'][] = ['delete', 'correct', 'add', 'allow'];

const linesOf = (file: RobotsFile): string[] => editableText(exactText(file.bytes)).split('\n');

/** A line counts as often as it stands in the file. */
function linesOnlyIn(file: RobotsFile, other: RobotsFile): string[] {
  const spare = Map.groupBy(linesOf(other), (line) => line);
  return linesOf(file).filter((line) => line.trim() && spare.get(line)?.pop() === undefined);
}

/** A sitemap that lists a cart is no reason to have it crawled. */
function withoutUtilityPages({ draftFix, issue, urls }: AuditIssue, { evidence }: ListFacts): DraftFix | undefined {
  const isWanted = (url: string): boolean => !isUtilityPage(url) || evidence.keyUrls.has(url);
  if (draftFix?.kind !== 'allow') return issue === 'blocked' && urls?.some(isWanted) === false ? undefined : draftFix;
  const wanted = draftFix.urls.filter(isWanted);
  return wanted.length > 0 ? { ...draftFix, urls: wanted } : undefined;
}

/** Undefined where the step from one file to the next is proved harmless. */
function* objectionTo(
  facts: ListFacts,
  before: RobotsFile,
  after: RobotsFile,
  guarded: Guarded,
): Task<Sentence | undefined> {
  const { complete, urls } = yield* lossesOf(before, after, guarded);
  if (urls.length > 0) return say`It would block ${nameUrls(facts.origin, urls)}, which the site uses.`;
  if (!complete) return say`The rules are too complex for us to prove what it changes.`;
  const opened = facts.keyUrls.find(
    ({ path, mustBe, bots }) =>
      mustBe === 'blocked' &&
      bots
        .map(botNamed)
        .some((bot) => createMatcher(after, bot)(path).allowed && !createMatcher(before, bot)(path).allowed),
  );
  return opened && say`It would allow ${address(facts, opened.path)}, a key URL that must stay blocked.`;
}

/** Undefined for an issue that is not fixed in a robots.txt. */
function whyNoEdit(facts: ListFacts, { issue, rule, topic }: AuditIssue): Sentence | undefined {
  const { origin, sitemaps } = facts;
  if (issue === 'sitemap-unreadable') {
    const named = namedSitemaps(fileInUse(facts)).map(({ url }) => url);
    const broken = named.filter((url) => sitemaps?.files.some((file) => file.url === url && file.problem));
    if (broken[0])
      return say`The file still names ${nameUrls(origin, broken)}. Fix that on the server, or delete the line.`;
  }
  if (rule && rule.origin !== origin) return say`Its rule is in ${verbatim(robotsUrl(rule.origin))}.`;
  const isInFile = rule || ['blocked', 'key-url-allowed', 'wasted-crawling'].includes(issue) || topic === 'file';
  return isInFile && issue !== 'robots-unreachable' ? say`It needs a decision, or an edit by hand.` : undefined;
}

/** `issues` are those that the report shows. `file` is the site's, or a draft of it. */
function* allFixes(facts: ListFacts, issues: readonly AuditIssue[], file: RobotsFile): Task<AllFixes> {
  const guarded = guardedBy(facts, issues);
  const included: AllFixes['included'] = [];
  const reasons = new Map(issues.map((issue) => [issue.id, issue.draftFix ? undefined : whyNoEdit(facts, issue)]));
  let fixed = file;
  let lineEdits: Edit[] = [];

  /** Gives the reason where the fix stays out. */
  function* take({ id }: AuditIssue, fix: DraftFix | undefined): Task<Sentence | undefined> {
    assertEditable(file);
    if (!fix) return say`Carts, logins, accounts and site searches are usually blocked on purpose.`;
    const isOfLines = fix.kind === 'delete' || fix.kind === 'correct';
    const edits = isOfLines ? yield* editsBeside(file, fixed, facts.origin, fix) : [];
    if (edits.some(({ line }) => lineEdits.some((each) => each.line === line)))
      return say`Another fix changes the same line.`;
    const next = parseRobots(
      isOfLines ? applyEdits(file, [...lineEdits, ...edits]) : yield* applyFix(fixed, facts.origin, fix),
    );
    const objection = yield* objectionTo(facts, fixed, next, guarded);
    if (objection) return objection;
    included.push({ id, added: linesOnlyIn(next, fixed), removed: linesOnlyIn(fixed, next) });
    lineEdits = [...lineEdits, ...edits];
    fixed = next;
    return undefined;
  }

  const copiesLast = issues.toSorted((a, b) => Number(copiesRules(a.draftFix)) - Number(copiesRules(b.draftFix)));
  for (const kind of ORDER)
    for (const issue of copiesLast.filter(({ draftFix }) => draftFix?.kind === kind)) {
      try {
        reasons.set(issue.id, yield* take(issue, withoutUtilityPages(issue, facts)));
      } catch (error) {
        reasons.set(issue.id, [verbatim(messageOf(error), 600).text]);
      }
    }

  const text = exactText(fixed.bytes);
  const { cdn, platform } = authorshipOf(file);
  return {
    bytes: fixed.bytes,
    text: withoutLocked(text, lockedTextOf(text)),
    included,
    excluded: [...reasons].flatMap(([id, reason]) => (reason ? { id, reason } : [])),
    provedOn: usedUrls(facts).length,
    cdn: cdn?.builder.name,
    where: platform?.where,
  };
}

/** The draft keeps the user's own edits. It throws where they stand in the way of a fix that the report's file has. */
export function* draftWithAllFixes(
  facts: ListFacts,
  issues: readonly AuditIssue[],
  draft: RobotsFile,
): Task<Uint8Array> {
  const { included } = yield* allFixes(facts, issues, rulesInUse(facts));
  const offered = issues.filter(({ id }) => included.some((each) => each.id === id));
  const { bytes, excluded } = yield* allFixes(facts, offered, draft);
  if (excluded[0])
    throw new Error(
      `A fix does not fit this draft’s own edits, so nothing was written. ${plainText(excluded[0].reason)}`,
    );
  return bytes;
}

const LINES_KEPT = 1000;
const LONGEST_LINE = 300;

/** The copy of robots.txt that an audit keeps for its appendix. */
export function numberedFile(snapshot: Snapshot): string | undefined {
  if (fileStatus(snapshot) !== 'file') return undefined;
  const file = fileOrEmpty(snapshot.outcome);
  const lines = file.lineStarts
    .slice(0, LINES_KEPT)
    .map((_, at) => `${String(at + 1).padStart(4)}  ${shorten(hideCredentials(lineText(file, at + 1)), LONGEST_LINE)}`);
  const more = file.lineStarts.length - lines.length;
  return [...lines, ...(more > 0 ? [`And ${count(more, 'more line')}.`] : [])].join('\n');
}

/** An audit, with only the issues that its report shows. */
export type Reported = Pick<Audit, 'origin' | 'bot' | 'file' | 'figures' | 'issues'>;

export interface Enclosures {
  /** Absent where robots.txt is no longer what the audit read, or cannot be read. */
  fixes?: AllFixes;
  /** For each issue, how many URLs the CSV has, and how many the audit counted. */
  urls: { id: AuditIssue['id']; given: number; total: number }[];
}

export function* enclosuresOf(facts: ListFacts, { file, issues }: Reported): Task<Enclosures> {
  const snapshot = fileInUse(facts);
  const isAsAudited = rulesAreKnown(snapshot) && numberedFile(snapshot) === file;
  return {
    fixes: isAsAudited ? yield* allFixes(facts, issues, fileOrEmpty(snapshot.outcome)) : undefined,
    urls: issues.map((issue) => {
      const { urls, total } = issueUrls(facts, issue);
      return { id: issue.id, given: urls.length, total };
    }),
  };
}

// An audit keeps only its issues' first URLs, so the rest come from the site's lists and pages.
interface IssueUrl {
  url: string;
  clicks?: number;
  detail?: Sentence;
}

export interface IssueUrls {
  urls: IssueUrl[];
  /** How many the audit counted. It is more than `urls` holds where the rest can no longer be told. */
  total: number;
}

/** A row that is about a URL begins with it. */
function urlIn(origin: string, row: Sentence): IssueUrl[] {
  const [first, ...rest] = row.filter((part) => part !== '');
  if (typeof first !== 'object' || !/^(\/|https?:)/.test(first.text)) return [];
  const detail = plainText(rest).replace(/^[:,.]? /, '');
  return [{ url: first.text.startsWith('/') ? origin + first.text : first.text, detail: [detail] }];
}

/** What the audit itself holds. */
function keptUrls(origin: string, { urls, counted, rows, total }: AuditIssue): IssueUrls {
  const first = new Map(counted?.first.map((each) => [each.url, each]));
  const known =
    urls?.map((url) => first.get(url) ?? { url }) ?? counted?.first ?? rows.flatMap((row) => urlIn(origin, row));
  return { urls: known, total: known.length > 0 ? Math.max(known.length, counted?.urls ?? total) : 0 };
}

/** Undefined unless the lists and pages still give just what the audit counted. */
function countedUrls(facts: ListFacts, { counted, urls: kept = [] }: AuditIssue): IssueUrl[] | undefined {
  if (!counted) return undefined;
  const groups = facts.issues.groups.filter((group) => counted.groups.includes(groupKey(group)));
  const urls = groups.flatMap((group) => rankedIndexes(facts, group).map((index) => urlAt(facts, group, index)));
  const clicks = groups.reduce((sum, { stakes }) => sum + (stakes.clicks ?? 0), 0);
  const found = new Set(urls.map(({ url }) => url));
  const isSame =
    urls.length === counted.urls && Math.abs(clicks - counted.clicks) < 1 && kept.every((url) => found.has(url));
  return isSame ? urls : undefined;
}

/** The sitemaps' images are in no list. */
function blockedImages(facts: ListFacts, { issue, rule, total }: AuditIssue): IssueUrl[] {
  if (issue !== 'blocked-image' || !rule) return [];
  const [, urls = []] =
    byBlockingRule(facts, facts.sitemaps?.images ?? [], imageCrawlerOf(botNamed(facts.bot))).find(
      ([{ snapshot, line }]) => snapshot.origin === rule.origin && line === rule.line,
    ) ?? [];
  return total === urls.length ? urls.map((url) => ({ url: hideCredentials(url) })) : [];
}

function issueUrls(facts: ListFacts, issue: AuditIssue): IssueUrls {
  const counted = countedUrls(facts, issue);
  const urls = [...(counted ?? []), ...blockedImages(facts, issue)];
  return urls.length > 0 && (counted || !issue.counted) ? { urls, total: urls.length } : keptUrls(facts.origin, issue);
}

/** The header and the rows of the report's CSV. An issue has the number that it has in the report. */
export function issueUrlTable(facts: ListFacts, report: Reported): { header: string[]; rows: Cell[][] } {
  const rows: Cell[][] = [];
  for (const [at, each] of report.issues.entries()) {
    const { urls, total } = issueUrls(facts, each);
    const start = [at + 1, SEVERITY_LABELS[each.severity], CATALOGUE[each.issue].name, each.rule?.text ?? ''];
    for (const { url, clicks = '', detail = [] } of urls)
      rows.push([...start, url, report.figures?.clicks ? clicks : '', plainText(detail)]);
    if (total > urls.length) rows.push([...start, '', '', `${total - urls.length} more URLs are no longer known.`]);
  }
  return { header: ['No.', 'Severity', 'Issue', 'Rule', 'URL', unitName(report), 'Detail'], rows };
}
