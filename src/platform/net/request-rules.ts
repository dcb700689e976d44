import { type DeclarativeNetRequest, declarativeNetRequest } from 'webextension-polyfill';
import { PRIVATE_URL_PATTERNS } from '../../core/urls/private-hosts';

type RequestRule = DeclarativeNetRequest.Rule;

function ownRequestRule(
  id: number,
  priority: number,
  action: 'allow' | 'block' | RequestRule['action'],
  condition: RequestRule['condition'],
): RequestRule {
  return {
    id,
    priority,
    action: typeof action === 'string' ? { type: action } : action,
    condition: { ...condition, initiatorDomains: [location.host], resourceTypes: ['xmlhttprequest'] },
  };
}

function setRules(addRules: RequestRule[]): Promise<void> {
  return declarativeNetRequest.updateSessionRules({ addRules, removeRuleIds: addRules.map((rule) => rule.id) });
}

let installed: Promise<void> | undefined;

/** Googlebot states no language. A rule that allows a request would switch off any of lower priority than its own. */
const withoutLanguage = (): RequestRule =>
  ownRequestRule(
    998,
    4,
    { type: 'modifyHeaders', requestHeaders: [{ header: 'accept-language', operation: 'remove' }] },
    {},
  );

/** At every hop of our own requests, the browser then stops those to private addresses, and drops Accept-Language. */
export function installRequestRules(): Promise<void> {
  const rules = PRIVATE_URL_PATTERNS.map((regexFilter, at) => ownRequestRule(at + 1, 1, 'block', { regexFilter }));
  rules.push(withoutLanguage());
  // Under `npm run dev`, the worker fetches our pages from the dev server.
  if (import.meta.env.DEV) rules.push(ownRequestRule(999, 2, 'allow', { urlFilter: '|http://localhost:5173/' }));
  installed ??= setRules(rules).catch((error) => {
    installed = undefined;
    throw error;
  });
  return installed;
}

type Request<Result> = () => Promise<Result>;

/** `rulesFrom` is given the first of two free ids. */
async function underRules<Result>(rulesFrom: (id: number) => RequestRule[], request: Request<Result>): Promise<Result> {
  const rules = rulesFrom(1000 + 2 * Math.floor(Math.random() * 1e9));
  await setRules(rules);
  try {
    return await request();
  } finally {
    await declarativeNetRequest.updateSessionRules({ removeRuleIds: rules.map((rule) => rule.id) });
  }
}

/**
 * Lets the one request that ends in `#tag` reach `origin`, and nothing else. A fragment survives
 * redirects but is never sent, so no site can learn the tag and borrow the pass.
 */
export function withPass<Result>(origin: string, tag: string, request: Request<Result>): Promise<Result> {
  return underRules(
    (id) => [
      ownRequestRule(id, 2, 'block', { urlFilter: `#${tag}|` }),
      ownRequestRule(id + 1, 3, 'allow', { urlFilter: `|${origin}/*#${tag}|` }),
    ],
    request,
  );
}

/** They would name the browser beside the bot. */
const CLIENT_HINTS = ['sec-ch-ua', 'sec-ch-ua-mobile', 'sec-ch-ua-platform'];

/** Chromium's `fetch` drops a User-Agent header, so a rule sets it, for the one request that ends in `#tag`. */
export function withUserAgent<Result>(
  value: string | undefined,
  tag: string,
  request: Request<Result>,
): Promise<Result> {
  if (value === undefined) return request();
  const requestHeaders = [
    { header: 'user-agent', operation: 'set' as const, value },
    ...CLIENT_HINTS.map((header) => ({ header, operation: 'remove' as const })),
  ];
  return underRules(
    (id) => [ownRequestRule(id, 4, { type: 'modifyHeaders', requestHeaders }, { urlFilter: `#${tag}|` })],
    request,
  );
}
