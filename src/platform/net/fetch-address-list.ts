import { FAILURES } from '../../core/crawl/snapshot';
import { originOf } from '../../core/urls/web-url';
import { guardedFetch } from './guarded-fetch';
import { readUpTo, withinTimeLimit } from './read-answer';

const LIMIT_BYTES = 2 * 1024 ** 2;

/** The text of an operator's list of addresses. The request carries no cookies, and nothing of the log. */
export function fetchAddressList(url: string, cancelled: AbortSignal): Promise<string> {
  return withinTimeLimit(async (signal) => {
    const { response, failure } = await guardedFetch(url, originOf(url), signal);
    if (!response) throw new Error(FAILURES[failure]);
    if (!response.ok) throw new Error(`The server returned HTTP ${response.status}.`);
    return new TextDecoder().decode(await readUpTo(LIMIT_BYTES, response.body));
  }, cancelled);
}
