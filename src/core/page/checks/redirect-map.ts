// Whether an old URL leads where a redirect map says.
import { matchedPath } from '../../robots/path';
import { type Sentence, say } from '../../text/sentence';
import { bareHostname } from '../../urls/host-variants';
import { redirectTarget } from '../indexing/evidence';
import { isSameAddress } from '../indexing/pointers';
import { REFUSALS } from '../indexing/read-response';
import { type CheckResult, issue, type MapTarget, type PageIssue, pass, type Subject, unknown } from './check';
import { besidePage } from './named-urls';

const AS_MAPPED = pass('map', 'it leads to the map’s target');

export function meetsMap(url: string, target: MapTarget): boolean {
  if (!target.isPath) return isSameAddress(url, target.url);
  return bareHostname(url) === bareHostname(target.url) && matchedPath(url) === matchedPath(target.url);
}

export function* checkRedirectMap(subject: Subject): Iterable<CheckResult> {
  const { report, mapTarget } = subject;
  const served = report.observed?.served;
  if (!mapTarget || !served || served.failure === 'redirect-loop') return;
  const { cause } = report.indexing!;
  const end = cause.kind === 'refresh' ? cause.url : (redirectTarget(served) ?? report.url);
  if (meetsMap(end, mapTarget)) return yield AS_MAPPED;

  const wanted = besidePage(subject, mapTarget.url);
  // What we did not get to see may redirect further.
  if (!served.response || served.response.isBotCheck || REFUSALS.includes(served.response.status))
    return yield unknown('map', say`whether it leads to ${wanted}, as the map says`);
  const wrong = (detail: Sentence): PageIssue => issue('wrong-redirect', detail);
  if (end === report.url)
    return yield wrong(say`returns ${served.response.status} and does not redirect; the map says ${wanted}`);
  const reached = besidePage(subject, end);
  if (served.hops.some(({ url }) => url !== report.url && meetsMap(url, mapTarget)))
    return yield wrong(say`the map says ${wanted}, which redirects on to ${reached}`);
  yield wrong(say`ends at ${reached}; the map says ${wanted}`);
}
