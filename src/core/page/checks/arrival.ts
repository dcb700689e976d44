// The redirects that led the tab to this page. Their issues are those of the URL that the user came from.
import { isLoginAddress } from '../../crawl/gates';
import { matchedPath } from '../../robots/path';
import { type Sentence, say } from '../../text/sentence';
import { isOnSiteOf } from '../../urls/host-variants';
import { originOf } from '../../urls/web-url';
import type { Hop } from '../indexing/facts';
import { noindexOnHop } from '../indexing/find-directives';
import { type CheckResult, issue, type Subject } from './check';
import { besidePage, describeBlock, judgeNamed } from './named-urls';

export const HOP_NAMES = { refresh: 'meta refresh', script: 'script' };

/** Search results and social posts pass a click through a page of their own, which is no part of this site's redirects. */
const withoutReferrers = (url: string, hops: readonly Hop[]): Hop[] =>
  hops.slice(hops.findLastIndex((hop) => hop.by && !isOnSiteOf(url, hop.url)) + 1);

function* brokenHops(subject: Subject, hops: readonly Hop[], now: number): Iterable<CheckResult> {
  const { url, bot, rules } = subject.report;
  const about = (hop: { url: string }, words: Sentence): Sentence => say`${besidePage(subject, hop.url)} ${words}`;
  const judged = hops.map((hop, at) => judgeNamed(subject, hop.url, originOf((hops[at - 1] ?? hop).url)));

  const blocked = judged.find(({ rule }) => rule);
  if (blocked) yield issue('broken-arrival', describeBlock(subject, blocked), { rule: blocked.rule });
  const failing = judged.find((hop) => hop.state === 'server-error' && originOf(hop.url) !== originOf(url));
  if (failing) yield issue('broken-arrival', about(failing, say`is on a host whose robots.txt fails`));
  if (rules.hopLimit && hops.length > rules.hopLimit) {
    const words = say`takes ${hops.length} redirects, and ${bot.name} gives up after ${rules.hopLimit}`;
    yield issue('broken-arrival', about(hops[0]!, words));
  }
  const noindex = hops.find((hop) => noindexOnHop(hop, rules, now));
  if (noindex) yield issue('broken-arrival', about(noindex, say`has a noindex`));
}

export function* checkArrival(subject: Subject): Iterable<CheckResult> {
  const { url, observed, indexing } = subject.report;
  const navigation = observed?.navigation;
  if (!navigation || indexing!.cause.kind === 'redirect-loop') return;
  const hops = withoutReferrers(url, navigation.hops);
  const broken = [...brokenHops(subject, hops, navigation.at)];
  yield* broken;
  // Every healthy site sends a typed name on to https and to its main host.
  const onlyTidies = hops.every((hop) => matchedPath(hop.url) === matchedPath(url) && isOnSiteOf(url, hop.url));
  if (onlyTidies || broken.length > 0) return;
  const ways = hops.map(({ by, status }) => (by ? HOP_NAMES[by] : status));
  const login = isLoginAddress(url) && !isLoginAddress(hops[0]!.url) ? ', which needs a login' : '';
  yield issue('arrival', say`from ${besidePage(subject, hops[0]!.url)} (${ways.join(', ')})${login}`);
}
