// What a page's answer says about asking for more, or for the same page again.

import { GOOGLEBOT } from '../../bots/lookup';
import { pageRulesOf } from '../../bots/page-rules';
import { isGatewayError } from '../../crawl/snapshot';
import { count } from '../../text/format';
import { bareHostname } from '../../urls/host-variants';
import { mayRequest, type Trust } from '../../urls/may-act';
import { originOf } from '../../urls/web-url';
import { evidenceOfEnd } from '../indexing/evidence';
import type { ServedPage } from '../indexing/facts';
import { assessCanonical, findAlternates, findRefresh } from '../indexing/pointers';
import { FAILURES_TO_STOP, type HostReply, kindOfFailure, kindOfStatus, type StopCause } from './back-off';

export interface PageTarget {
  url: string;
  /** The origin whose content gave us the URL, or its own where the user did. */
  initiator: string;
  trust: Trust;
  /** Set where its last request was refused, or brought a server error. */
  isSecondTry?: boolean;
}

/** A server error is the page's own only where it repeats. At first it may come of our requests. */
export function asTried(served: ServedPage, { isSecondTry }: PageTarget): ServedPage {
  return !isSecondTry && (served.response?.status ?? 0) >= 500 ? { ...served, isUnconfirmed: true } : served;
}

function asTargets({ url: page }: ServedPage, urls: readonly (string | undefined)[]): PageTarget[] {
  return urls
    .filter((url): url is string => url !== undefined && url !== page && mayRequest(url, 'crawled'))
    .map((url) => ({ url, initiator: originOf(page), trust: 'crawled' }));
}

const isPage = ({ response }: ServedPage): boolean => response !== undefined && response.status < 300;

/** The targets of a page's canonical and of its refresh, without which it cannot be judged whole. */
export function targetsNamedBy(served: ServedPage): PageTarget[] {
  if (!isPage(served)) return [];
  const evidence = evidenceOfEnd(served);
  const [canonical] = assessCanonical(served.url, evidence, pageRulesOf(GOOGLEBOT)).targets;
  return asTargets(served, [canonical, findRefresh(served.url, evidence)]);
}

/** Its hreflang targets. */
export function translationsNamedBy(served: ServedPage): PageTarget[] {
  if (!isPage(served)) return [];
  const urls = findAlternates(served.url, evidenceOfEnd(served)).map(({ url }) => url);
  return asTargets(served, urls);
}

/** The origins that a request led through, each with the origin that led there. `initiator` is the requested URL's. */
export function originsOnTheWay({ requested, hops, url }: ServedPage, initiator: string): Map<string, string> {
  const origins = [requested, ...hops.map((hop) => hop.url), url].map(originOf);
  // The first way to a host is the one that counts.
  return new Map(origins.map((origin, at): [string, string] => [origin, origins[at - 1] ?? initiator]).reverse());
}

export function kindOfPage({ response, failure, isUnconfirmed }: ServedPage): HostReply['kind'] {
  if (!response) return kindOfFailure(failure);
  if (response.isBotCheck) return 'refusal';
  return isGatewayError(response.status) && !isUnconfirmed ? 'failure' : kindOfStatus(response.status);
}

/** Second tries come in a row, so pages that always fail would look like a host that is down. */
export function kindOfTry(served: ServedPage, { isSecondTry }: PageTarget): HostReply['kind'] {
  const kind = kindOfPage(served);
  return isSecondTry && kind === 'failure' && served.response?.status === 500 ? 'answer' : kind;
}

/** The server asks for fewer requests, seems overloaded, or answers with a bot check. */
export const isRefusal = (served: ServedPage): boolean => kindOfPage(served) === 'refusal';

/** Whether asking again later may bring a real answer. */
export const isInconclusive = (served: ServedPage): boolean =>
  served.response ? isRefusal(served) || served.isUnconfirmed === true : kindOfPage(served) !== 'answer';

export interface StoppedHost {
  host: string;
  cause: StopCause;
  /** How many of its URLs were not requested. */
  left: number;
}

function whyStopped(host: string, cause: StopCause): string {
  switch (cause.kind) {
    case 'long-wait':
      return `${host} asks us to wait ${count(Math.ceil(cause.ms / 60_000), 'minute')}`;
    case 'refusals':
      return `${host} kept returning 429, 502, 503, 504 or a bot check`;
    case 'failures':
      return `${host} gave a server error or no response ${FAILURES_TO_STOP} times in a row`;
  }
}

export function describeStop({ host, cause, left }: StoppedHost): string {
  return `${whyStopped(host, cause)}, so ${count(left, 'page was', 'pages were')} not requested. Try again later.`;
}

export const stopError = (url: string, cause: StopCause): Error =>
  new Error(`${whyStopped(bareHostname(url), cause)}, so we leave it alone. Try again later.`);
