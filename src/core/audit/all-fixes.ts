// One robots.txt with all of a report's fixes. Each goes in only once the comparison shows that it does no harm.

import { botNamed } from '../bots/lookup';
import { authorshipOf } from '../builders/authorship';
import { applyEdits, assertEditable, type Edit } from '../draft/apply-edits';
import { applyFix, copiesRules, type DraftFix, editsBeside } from '../draft/issue-fix';
import { lockedTextOf, withoutLocked } from '../draft/locked-lines';
import { namedSitemaps } from '../import/sitemaps/named-sitemaps';
import { isUtilityPage } from '../issues/utility-pages';
import { editableText, exactText } from '../robots/exact-text';
import type { RobotsFile } from '../robots/file';
import { createMatcher } from '../robots/matcher';
import { parseRobots } from '../robots/parse';
import type { AuditIssue } from '../stored/audit-record';
import type { Task } from '../task';
import { messageOf } from '../text/format';
import { plainText, type Sentence, say, verbatim } from '../text/sentence';
import { robotsUrl } from '../urls/web-url';
import { fileInUse, type ListFacts, rulesInUse } from './facts';
import { type Guarded, guardedBy, lossesOf, usedUrls } from './safe-fixes';
import { address, nameUrls } from './wording';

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
export function* allFixes(facts: ListFacts, issues: readonly AuditIssue[], file: RobotsFile): Task<AllFixes> {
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
