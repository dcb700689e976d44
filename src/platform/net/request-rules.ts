import { type DeclarativeNetRequest, declarativeNetRequest } from 'webextension-polyfill';
import { PRIVATE_URL_PATTERNS } from '../../core/urls/private-hosts';
import { inPrivateWindow } from '../environment';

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

/** At every hop of our own requests, the browser then stops those to private addresses. */
export function installRequestRules(): Promise<void> {
  const rules = PRIVATE_URL_PATTERNS.map((regexFilter, at) => ownRequestRule(at + 1, 1, 'block', { regexFilter }));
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

/** A rule that allows a request would switch off any that changes headers at a lower priority than its own. */
const HEADER_PRIORITY = 4;

/** Private windows share the rules, but not the locks. */
const LANGUAGE_RULE_ID = inPrivateWindow ? 997 : 998;
/** Each request of any page or worker holds a share of it, which ends even if that page closes. */
const LANGUAGE_LOCK = 'language-rule';

const language = { requests: 0, ready: Promise.resolve() };

async function underLanguageRule<Result>(request: Request<Result>): Promise<Result> {
  if (language.requests++ === 0) {
    const requestHeaders = [{ header: 'accept-language', operation: 'remove' as const }];
    language.ready = setRules([
      ownRequestRule(LANGUAGE_RULE_ID, HEADER_PRIORITY, { type: 'modifyHeaders', requestHeaders }, {}),
    ]);
  }
  return language.ready.then(request).finally(() => language.requests--);
}

/**
 * Googlebot states no language. The last request to end removes the rule, since any rule that changes headers sends
 * every request of every tab a slower way through Chromium.
 */
export async function withoutLanguage<Result>(request: Request<Result>): Promise<Result> {
  try {
    return await navigator.locks.request(LANGUAGE_LOCK, { mode: 'shared' }, () => underLanguageRule(request));
  } finally {
    void navigator.locks.request(
      LANGUAGE_LOCK,
      { ifAvailable: true },
      (lock) => lock && declarativeNetRequest.updateSessionRules({ removeRuleIds: [LANGUAGE_RULE_ID] }),
    );
  }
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
    (id) => [ownRequestRule(id, HEADER_PRIORITY, { type: 'modifyHeaders', requestHeaders }, { urlFilter: `#${tag}|` })],
    request,
  );
}
