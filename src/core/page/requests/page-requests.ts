// What a page's answer says about asking for more, or for the same page again.
import { isGatewayError } from '../../crawl/snapshot';
import { count } from '../../text/format';
import { bareHostname } from '../../urls/host-variants';
import type { ServedPage } from '../indexing/facts';
import { FAILURES_TO_STOP, type HostReply, kindOfFailure, kindOfStatus, type StopCause } from './back-off';

export interface PageTarget {
  url: string;
  /** The origin whose content gave us the URL, or its own where the user did. */
  initiator: string;
  /** Set where its last request was refused. */
  isSecondTry?: boolean;
}

/** A gateway error is the page's own only where it repeats. At first it may come of our requests. */
export function asTried(served: ServedPage, { isSecondTry }: PageTarget): ServedPage {
  return !isSecondTry && isGatewayError(served.response?.status ?? 0) ? { ...served, isUnconfirmed: true } : served;
}

export function kindOfPage({ response, failure, isUnconfirmed }: ServedPage): HostReply['kind'] {
  if (!response) return kindOfFailure(failure);
  if (response.isBotCheck) return 'refusal';
  return isGatewayError(response.status) && !isUnconfirmed ? 'failure' : kindOfStatus(response.status);
}

/** The server asks for fewer requests, seems overloaded, or answers with a bot check. */
export const isRefusal = (served: ServedPage): boolean => kindOfPage(served) === 'refusal';

/** Whether asking again later may bring a real answer. */
export const isInconclusive = (served: ServedPage): boolean =>
  served.response ? isRefusal(served) : kindOfPage(served) !== 'answer';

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
      return `${host} kept answering 429, 502, 503, 504 or a bot check`;
    case 'failures':
      return `${host} gave a server error or no answer ${FAILURES_TO_STOP} times in a row`;
  }
}

export function describeStop({ host, cause, left }: StoppedHost): string {
  return `${whyStopped(host, cause)}, so ${count(left, 'page was', 'pages were')} not requested. Try again later.`;
}

export const stopError = (url: string, cause: StopCause): Error =>
  new Error(`${whyStopped(bareHostname(url), cause)}, so we leave it alone. Try again later.`);
