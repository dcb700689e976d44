// Blocked URLs that the user's exports show to have had clicks, or other visits.
import { botLabel, botNamed } from '../bots/lookup';
import { meansGone } from '../crawl/snapshot';
import type { Harm } from '../stored/audit-record';
import { count, formatShare, formatWeight } from '../text/format';
import { type SiteText, say, verbatim } from '../text/sentence';
import { CLICKS_UNIT } from '../text/visit-units';
import type { Blocked } from './blocked-urls';
import type { AuditFacts } from './facts';
import { answerAt } from './page-plan';
import { type AuditResult, failed, harmOfShare, isAre, noneIsBlocked, passed, thesePages, unchecked } from './results';
import { ruleFinding } from './rule-findings';

/** Fewer than this are strays, whatever their share. */
const FEWEST_VISITS = 10;

/** Any unit but our own is a column's name from the user's file, so it is marked as outside text. */
const inUnit = (unit: string, text: string): string | SiteText => (unit === CLICKS_UNIT ? text : verbatim(text));

function harmOf({ snapshot }: AuditFacts, { weight, origin }: Blocked, all: number): Harm {
  if (weight < FEWEST_VISITS) return 'low';
  return weight >= all / 2 && origin === snapshot.origin ? 'critical' : harmOfShare(weight, all);
}

/** A blocked bot never reads a page, so it goes on listing one that has since asked to leave the index. */
function* unseenRemovals(facts: AuditFacts, blocked: Blocked): Iterable<AuditResult> {
  const urls = blocked.urls.filter(({ url }) => {
    const cause = answerAt(facts, url)?.indexing.cause;
    return cause?.kind === 'forbidden' || (cause?.kind === 'status' && meansGone(cause.status));
  });
  if (urls.length > 0)
    yield ruleFinding(
      facts,
      { ...blocked, urls, total: urls.length },
      {
        harm: 'low',
        title: say`${count(urls.length, 'blocked page')} ${isAre(urls.length)} noindex or gone, which the block keeps search engines from seeing`,
        fix: say`Lift the block until ${urls.length === 1 ? 'it has' : 'they have'} left the index.`,
      },
    );
}

export function* blockedVisits(facts: AuditFacts): Iterable<AuditResult> {
  const { visits, listsFailed } = facts;
  if (listsFailed) return yield failed(say`The loaded lists and logs, which could not be read.`);
  if (!visits) return yield unchecked(say`Which blocked URLs have clicks: no export with clicks was loaded.`);
  const { unit, total, unjudged, blocked } = visits;
  const weighed = (weight: number): string | SiteText => inUnit(unit, formatWeight(weight, unit));
  for (const each of blocked) {
    const harm = harmOf(facts, each, visits.weight);
    yield ruleFinding(facts, each, {
      harm,
      title: say`${count(each.total, 'URL')} with ${weighed(each.weight)} (${formatShare(each.weight, visits.weight)} of all) ${isAre(each.total)} blocked for ${botLabel(botNamed(facts.bot))}`,
      detail: ({ weight }) => say`: ${weighed(weight)}`,
      fix:
        harm === 'low'
          ? say`Nothing, if the block is meant. A blocked URL can still be listed, and get the odd visit.`
          : say`If ${thesePages(each.total)} should rank, narrow or remove the rule.`,
    });
    yield* unseenRemovals(facts, each);
  }
  if (unjudged > 0)
    yield (unjudged === total ? failed : unchecked)(
      say`${count(unjudged, 'listed URL')} whose host’s robots.txt we did not see.`,
    );
  if (blocked.length === 0 && total > unjudged)
    yield passed(noneIsBlocked(total - unjudged, say`with ${inUnit(unit, unit)} that we tested`));
}
