// The http, https, www and bare variants of the host, each of which has a robots.txt of its own.
import { GOOGLEBOT } from '../bots/lookup';
import { summariseChange } from '../compare/change-summary';
import { fileOrEmpty } from '../compare/versions';
import { sayAudience } from '../compare/wording';
import { fileStatus, rulesAreKnown } from '../crawl/file-status';
import { isSameOutcome, type Snapshot } from '../crawl/snapshot';
import { describeGate } from '../crawl/verdict-wording';
import { isKeptOut } from '../explain/site-block';
import { type Sentence, say, verbatim } from '../text/sentence';
import { robotsUrl } from '../urls/web-url';
import { type AuditFacts, fileInUse } from './facts';
import { describeFailure } from './file-checks';
import { type AuditResult, auditIssue, isAre, passed, unchecked } from './results';

const endOf = ({ origin, redirects }: Snapshot): string => redirects.at(-1)?.to || robotsUrl(origin);

const namesOf = (variants: readonly Snapshot[]): Sentence =>
  variants.flatMap(({ origin }, at) => [at === 0 ? '' : at < variants.length - 1 ? ', ' : ' and ', verbatim(origin)]);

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

/** `variants` all gave one answer. */
function* compared(
  facts: AuditFacts,
  variants: Snapshot[],
  site: Snapshot,
): Generator<AuditResult | undefined, boolean> {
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
  if (fileStatus(variants[0]!) !== 'file') {
    yield auditIssue(facts, {
      issue: 'hosts-differ',
      variant: 'harmless',
      cause: origin,
      title: say`${names} ${has} no robots.txt`,
      evidence: [
        say`So the site’s rules do not hold there. That matters only if it serves pages, and does not redirect them.`,
      ],
      fix,
    });
    return false;
  }
  const [isBlocked, isSiteBlocked] = [outcome, site.outcome].map((each) => isKeptOut(fileOrEmpty(each), GOOGLEBOT));
  const blocksMore = nowBlocked.bots.includes(GOOGLEBOT.name);
  const howStrict = (isBlocked && 'blocked') || (blocksMore && 'stricter') || undefined;
  yield auditIssue(facts, {
    issue: 'hosts-differ',
    variant: isSiteBlocked ? 'harmless' : howStrict,
    cause: origin,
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

export function* hostsAgree(facts: AuditFacts): Iterable<AuditResult | undefined> {
  const site = fileInUse(facts);
  const sharing = facts.variants.filter((each) => endOf(each) === endOf(facts.snapshot));
  const others = facts.variants.filter((each) => !sharing.includes(each));
  const agreeing = rulesAreKnown(facts.snapshot) ? [...sharing] : [];
  const alike = Map.groupBy(others, ({ outcome }) => others.findIndex((each) => isSameOutcome(each.outcome, outcome)));
  for (const variants of alike.values()) if (yield* compared(facts, variants, site)) agreeing.push(...variants);
  if (agreeing.length > 0) yield passed(say`The same rules hold on ${namesOf(agreeing)}.`);
}
