// Whether another host serves the site's pages to search engines too.
import { rulesAreKnown } from '../crawl/file-status';
import type { Snapshot } from '../crawl/snapshot';
import type { SiteEvidence } from '../list/list-issues';
import { stakesOf } from '../list/stakes';
import { findAlternates } from '../page/indexing/alternates';
import { evidenceOfEnd } from '../page/indexing/evidence';
import type { ServedPage } from '../page/indexing/facts';
import { checkStoredPage } from '../page/stored-check';
import { formatShare, formatWeight } from '../text/format';
import { say, verbatim } from '../text/sentence';
import { isSameSite } from '../urls/host-variants';
import { originOf } from '../urls/web-url';
import type { AuditFacts } from './facts';
import { inUnit } from './page-issues';
import { withMostClicks } from './page-plan';
import { type AuditResult, auditIssue, auditIssueId, passed, unchecked } from './results';
import { address } from './rule-issues';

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
  const [one, other] = [a.markup?.gist, b.markup?.gist];
  if (!one || !other) return false;
  const isAlike = a.markup!.face!.title === b.markup!.face!.title && one.heading === other.heading;
  return one.hash === other.hash || (isAlike && one.heading !== '');
}

const isTranslation = (page: ServedPage, of: ServedPage): boolean =>
  findAlternates(of.url, evidenceOfEnd(of)).some(({ url }) => url === page.url);

const atItsEnd = (page: ServedPage): ServedPage => ({ ...page, requested: page.url, hops: [] });

function duplicateHost(facts: AuditFacts, { other, own }: HostPair): AuditResult {
  const { listing } = facts.evidence;
  const { clicks, totalClicks, unit } = stakesOf(listing);
  const origin = originOf(other);
  const indexes = listing.list.hosts.find((host) => host.origin === origin)?.indexes ?? [];
  const sum = indexes.reduce((all, index) => all + (clicks[index] ?? 0), 0);
  const share =
    sum > 0 ? say`, with ${inUnit(unit, formatWeight(sum, unit!))} (${formatShare(sum, totalClicks)} of all)` : [];
  return auditIssue(facts, {
    issue: 'duplicate-host',
    cause: origin,
    variant: sum >= FEWEST_CLICKS ? 'has-clicks' : undefined,
    title: say`${verbatim(origin)}${share}`,
    evidence: [
      say`${verbatim(other)} shows the same page as ${address(facts, own)}, with no redirect, canonical to it, noindex or block.`,
    ],
  });
}

export function* duplicateHosts(facts: AuditFacts): Iterable<AuditResult> {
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
