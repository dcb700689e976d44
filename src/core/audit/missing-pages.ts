// What the site returns for a URL that has no page.

import { botNamed } from '../bots/lookup';
import { isLoginAddress } from '../crawl/gates';
import { meansGone } from '../crawl/snapshot';
import { endOf, pageReport } from '../page/checks/page-report';
import { redirectTarget } from '../page/indexing/evidence';
import { isBindingNoindex } from '../page/indexing/find-directives';
import { statusesOf } from '../page/indexing/hops';
import { say } from '../text/sentence';
import { type AuditFacts, fileInUse } from './facts';
import { type AuditResult, auditIssue, passed, unchecked } from './results';
import { address } from './rule-issues';

const PROVES = ['missing-pages-200'];

export function* missingPages(facts: AuditFacts): Iterable<AuditResult> {
  const { missingPage: page } = facts;
  const notTold = unchecked(say`What the site returns for a missing page: a made-up URL gave no clear result.`);
  if (!page?.response) return yield notTold;
  const { requested, response, markup, at } = page;
  if (meansGone(response.status)) return yield passed(say`A made-up URL returns ${response.status}.`, PROVES);

  const { cause, directives } = endOf(page, pageReport(requested, fileInUse(facts), botNamed(facts.bot), undefined, at))
    .indexing!;
  const isGate = response.isBotCheck || cause.kind === 'login-wall' || isLoginAddress(page.url);
  if (response.status !== 200 || isGate) return yield notTold;
  if (directives.some(isBindingNoindex)) return yield passed(say`A made-up URL returns 200 with a noindex.`, PROVES);
  const end = redirectTarget(page);
  yield auditIssue(facts, {
    issue: 'missing-pages-200',
    title: end ? say`a made-up URL redirects to ${address(facts, end)}` : say`a made-up URL shows a page`,
    evidence: [
      say`${address(facts, requested)} returns ${statusesOf(page)}200.`,
      ...(markup?.gist?.hasScripts && !end ? [say`We did not run its scripts, which may add a noindex.`] : []),
    ],
  });
}
