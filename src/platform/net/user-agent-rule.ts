// Chromium's `fetch` drops a User-Agent header, so a request rule sets it. While such a rule stands, every request of
// every tab takes a slower way. So the worker owns it, and removes it also when the view closes mid-request.
import { type DeclarativeNetRequest, declarativeNetRequest } from 'webextension-polyfill';
import { askWorker } from '../messages';
import type { RequestOf } from '../requests';

/** They would name the browser beside the bot. */
const CLIENT_HINTS = ['sec-ch-ua', 'sec-ch-ua-mobile', 'sec-ch-ua-platform'];

/** Below the ids of a preview's rules. */
const RULE_IDS = 2e9;

/** For a view. The user agent holds for the one request that ends in `#tag`. */
export function withUserAgent<Result>(
  userAgent: string | undefined,
  tag: string,
  request: () => Promise<Result>,
): Promise<Result> {
  if (userAgent === undefined) return request();
  return navigator.locks.request(tag, async () => {
    await askWorker('user-agent-rule', { userAgent, tag });
    return request();
  });
}

/** For the worker. The rule stands for as long as the view holds the lock named `tag`. */
export async function addUserAgentRule({ userAgent, tag }: RequestOf<'user-agent-rule'>): Promise<void> {
  const rule: DeclarativeNetRequest.Rule = {
    id: 1 + Math.floor(Math.random() * RULE_IDS),
    action: {
      type: 'modifyHeaders',
      requestHeaders: [
        { header: 'user-agent', operation: 'set', value: userAgent },
        ...CLIENT_HINTS.map((header) => ({ header, operation: 'remove' as const })),
      ],
    },
    condition: { urlFilter: `#${tag}|`, initiatorDomains: [location.host], resourceTypes: ['xmlhttprequest'] },
  };
  await declarativeNetRequest.updateSessionRules({ addRules: [rule] });
  void navigator.locks.request(tag, () => declarativeNetRequest.updateSessionRules({ removeRuleIds: [rule.id] }));
}
