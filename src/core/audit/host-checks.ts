// The site's other hosts: whether they have the same robots.txt, and whether they serve copies of its pages.

import { GOOGLEBOT } from '../bots/lookup';
import { summariseChange } from '../compare/change-summary';
import { fileOrEmpty } from '../compare/versions';
import { sayAudience } from '../compare/wording';
import { fileStatus, rulesAreKnown } from '../crawl/file-status';
import { isSameOutcome, type Snapshot } from '../crawl/snapshot';
import { describeGate } from '../crawl/verdict-wording';
import { isKeptOut } from '../explain/site-block';
import type { SiteEvidence } from '../list/list-issues';
import { stakesOf } from '../list/stakes';
import { evidenceOfEnd } from '../page/indexing/evidence';
import type { ServedPage } from '../page/indexing/facts';
import { findAlternates } from '../page/indexing/pointers';
import { haveSameHeading } from '../page/requests/missing-page';
import { checkStoredPage } from '../page/stored-check';
import { listSentences } from '../text/join-sentences';
import { type Sentence, say, verbatim } from '../text/sentence';
import { isSameSite } from '../urls/host-variants';
import { originOf, robotsUrl } from '../urls/web-url';
import { type AuditFacts, clicksAt, fileInUse } from './facts';
import { describeFailure } from './file-checks';
import { withMostClicks } from './page-plan';
import { type AuditResult, type AuditResults, auditIssue, auditIssueId, passed, unchecked } from './results';
import { address, isAre, withClicks } from './wording';

const endOf = ({ origin, redirects }: Snapshot): string => redirects.at(-1)?.to || robotsUrl(origin);

function namesOf(variants: readonly Snapshot[]): Sentence {
  const names = variants.map(({ origin }) => [verbatim(origin)]);
  return listSentences(names, names.length);
}

/** A variant that redirects already is not told to. */
function fixFor(variants: readonly Snapshot[], site: Snapshot): Sentence {
  // A redirect to a file that is broken would break the other host's too.
  if (fileStatus(site) !== 'file')
    return say`This host has no working robots.txt. Give it one first, and serve the same file on ${namesOf(variants)}.`;
  const target = verbatim(robotsUrl(site.origin));
  const direct = variants.filter((each) => endOf(each) === robotsUrl(each.origin));
  return direct.length > 0
    ? say`On ${namesOf(direct)}, redirect robots.txt to ${target}, or serve the same file.`
    : say`robots.txt there redirects to ${verbatim(endOf(variants[0]!))}. Make that redirect end at ${target}.`;
}

/** `variants` all gave one answer. Gives whether the same rules are proved to hold there. */
function* compared(facts: AuditFacts, variants: Snapshot[]): Generator<AuditResult | undefined, boolean> {
  const site = fileInUse(facts);
  const { outcome, origin } = variants[0]!;
  const names = namesOf(variants);
  const fix = fixFor(variants, site);
  const has = variants.length === 1 ? 'has' : 'have';
  if (outcome.kind === 'server-error') {
    yield auditIssue(facts, {
      issue: 'robots-unreachable',
      variant: 'other-host',
      cause: site.outcome.kind === 'server-error' ? undefined : origin,
      title: say`robots.txt fails on ${names}`,
      evidence: [say`It returns ${outcome.status}, so Google follows no link or redirect there.`],
      fix,
    });
    return false;
  }
  if (!rulesAreKnown(variants[0]!) || !rulesAreKnown(site)) {
    const why = rulesAreKnown(variants[0]!)
      ? 'There is no file of the site’s own to compare it with.'
      : (describeGate(variants[0]!) ?? describeFailure(outcome));
    yield unchecked(say`The robots.txt of ${names}. ${why}`);
    return false;
  }
  const { causes, total, complete, nowBlocked } = yield* summariseChange({ before: site.outcome, after: outcome });
  if (total === 0) {
    if (!complete) yield unchecked(say`Whether the same URLs are blocked on ${names}: we could not prove it.`);
    return complete;
  }
  const differs = { issue: 'hosts-differ', cause: origin, fix } as const;
  if (fileStatus(variants[0]!) !== 'file') {
    const why = say`So the site’s rules do not hold there. That matters only if it serves pages, and does not redirect them.`;
    const title = say`${names} ${has} no robots.txt`;
    yield auditIssue(facts, { ...differs, variant: 'harmless', title, evidence: [why] });
    return false;
  }
  const [isBlocked, isSiteBlocked] = [outcome, site.outcome].map((each) => isKeptOut(fileOrEmpty(each), GOOGLEBOT));
  const blocksMore = nowBlocked.bots.includes(GOOGLEBOT.name);
  const howStrict = (isBlocked && 'blocked') || (blocksMore && 'stricter') || undefined;
  yield auditIssue(facts, {
    ...differs,
    variant: isSiteBlocked ? 'harmless' : howStrict,
    title:
      isBlocked && !isSiteBlocked
        ? say`${names} ${isAre(variants.length)} blocked for Googlebot, so links to that host are not followed`
        : say`${names} ${has} other rules than this site`,
    rows: causes.map(
      (cause) =>
        say`${verbatim(cause.path)} is ${cause.allowed ? 'allowed' : 'blocked'} there, and not here, for ${sayAudience(cause)}.`,
    ),
    total,
    fix: isSiteBlocked ? say`This site’s own file blocks it for Googlebot. Settle that first.` : fix,
  });
  return false;
}

export function* hostsAgree(facts: AuditFacts): AuditResults {
  const sharing = facts.variants.filter((each) => endOf(each) === endOf(facts.snapshot));
  const others = facts.variants.filter((each) => !sharing.includes(each));
  const agreeing = rulesAreKnown(facts.snapshot) ? [...sharing] : [];
  const alike = Map.groupBy(others, ({ outcome }) => others.findIndex((each) => isSameOutcome(each.outcome, outcome)));
  for (const variants of alike.values()) if (yield* compared(facts, variants)) agreeing.push(...variants);
  if (agreeing.length > 0) yield passed(say`The same rules hold on ${namesOf(agreeing)}.`);
}

const MOST_HOSTS = 10;
/** Fewer are strays. */
const FEWEST_CLICKS = 10;

/** A page on another host, and the same path on the site. */
export interface HostPair {
  other: string;
  own: string;
}

/** One pair for each other form of the host that responds, and for each other host of the site that has clicks. */
export function hostPairs(evidence: SiteEvidence, variants: readonly Snapshot[]): HostPair[] {
  const site = evidence.site!;
  const pages = new Map<string, string>();
  for (const { origin, outcome } of variants) if (outcome.kind !== 'unreachable') pages.set(origin, `${origin}/`);
  const isOfSite = new Map(
    evidence.listing.list.hosts.map(({ origin }) => [origin, origin !== site && isSameSite(site, origin)]),
  );
  for (const index of withMostClicks(evidence)) {
    const url = evidence.listing.list.urls[index]!;
    if (isOfSite.get(originOf(url)) && !pages.has(originOf(url)) && pages.size < MOST_HOSTS)
      pages.set(originOf(url), url);
  }
  return [...pages].map(([origin, other]) => ({ other, own: site + other.slice(origin.length) }));
}

/** A copy may be a little older than the site, so its title and heading count as much as its text. */
function isSamePage(a: ServedPage, b: ServedPage): boolean {
  if (!a.markup?.gist || !b.markup?.gist) return false;
  return a.markup.gist.hash === b.markup.gist.hash || haveSameHeading(a.markup, b.markup);
}

const isTranslation = (page: ServedPage, of: ServedPage): boolean =>
  findAlternates(of.url, evidenceOfEnd(of)).some(({ url }) => url === page.url);

const atItsEnd = (page: ServedPage): ServedPage => ({ ...page, requested: page.url, hops: [] });

function duplicateHost(facts: AuditFacts, { other, own }: HostPair): AuditResult {
  const { listing } = facts.evidence;
  const origin = originOf(other);
  const clicks = clicksAt(facts, listing.list.hosts.find((host) => host.origin === origin)?.indexes ?? []);
  return auditIssue(facts, {
    issue: 'duplicate-host',
    cause: origin,
    variant: clicks >= FEWEST_CLICKS ? 'has-clicks' : undefined,
    title: say`${verbatim(origin)}${withClicks(stakesOf(listing), clicks)}`,
    evidence: [
      say`${verbatim(other)} shows the same page as ${address(facts, own)}, with no redirect, canonical to it, noindex or block.`,
    ],
  });
}

export function* duplicateHosts(facts: AuditFacts): AuditResults {
  const { evidence, hostPages, variants } = facts;
  const files = new Map([...variants.map((file): [string, Snapshot] => [file.origin, file]), ...facts.files]);
  const pages = new Map([...evidence.pages, ...hostPages.map((page): [string, ServedPage] => [page.requested, page])]);
  const stateOf = (page: ServedPage | undefined): string | undefined =>
    page && checkStoredPage(page, { bot: evidence.verdicts.bot, files, pages }).indexability;
  const distinct: string[] = [];
  for (const pair of hostPairs(evidence, variants)) {
    const [other, own] = [pages.get(pair.other), pages.get(pair.own)];
    const origin = originOf(pair.other);
    const isForwarded = other !== undefined && originOf(other.url) !== origin;
    const states = isForwarded ? [] : [other, own].map((page) => stateOf(page && atItsEnd(page)));
    if (isForwarded || states.includes('non-indexable')) distinct.push(origin);
    else if (!states.every((state) => state === 'indexable' || state === 'crawlable')) {
      if (rulesAreKnown(files.get(origin)!)) yield unchecked(say`Whether ${verbatim(origin)} is a copy of the site.`);
    } else if (isSamePage(other!, own!) && !isTranslation(other!, own!)) yield duplicateHost(facts, pair);
    else distinct.push(origin);
  }
  if (distinct.length > 0)
    yield passed(
      say`We found no indexable copy of the site on ${verbatim(distinct.join(', '), 600)}, going by one page.`,
      distinct.map((origin) => auditIssueId('duplicate-host', origin)),
    );
}
