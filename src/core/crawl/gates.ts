// Recognises the logins and bot checks that keep a signed-out visitor from a site's content.
import { matchedPath } from '../robots/path';

/** The headers by which a firewall says that it answered with a test in place of the content. */
const BOT_CHECK_HEADERS: [name: string, value: RegExp][] = [
  ['cf-mitigated', /challenge/i],
  ['x-vercel-mitigated', /challenge/i],
  ['x-amzn-waf-action', /challenge|captcha/i],
  ['sg-captcha', /challenge/i],
  ['x-dd-b', /^[12]$/],
];

export function isBotCheck(header: (name: string) => string | null | undefined): boolean {
  return BOT_CHECK_HEADERS.some(([name, value]) => value.test(header(name) ?? ''));
}

const LOGIN_STEP = /\/(wp-)?(log[-_]?[io]n|sign[-_]?in|sso(-api)?|saml2?|o?auth2?|authorize|password)([/.;]|$)/i;
/** WordPress's Password Protected plugin, and others like it, show their form at the home page's address. */
const LOGIN_QUERY = /[?&](password-protected|action|do)=log-?in(&|$)/i;
const LOGIN_HOST = /^https?:\/\/(login|signin|sso|auth|accounts?)\./;

/** Goes by the address alone. A host that only serves logins has a robots.txt too, which is no login page. */
export function isLoginAddress(url: string): boolean {
  // It is asked of every blocked URL in a list, and `URL` would take most of that time.
  const pathAndQuery = matchedPath(url);
  const path = pathAndQuery.split('?', 1)[0]!;
  return path !== '/robots.txt' && (LOGIN_STEP.test(path) || LOGIN_QUERY.test(pathAndQuery) || LOGIN_HOST.test(url));
}

/** A gate has little text, even with a site's menu and footer around it. */
const MOST_TEXT_OF_GATE = 1000;

const PASSWORD_FIELD = /<input\b[^<>]*\btype\s*=\s*["']?password/i;
const LOGIN_TITLE = /\b(log[ -]?in|sign[ -]?in)\b/i;
const NOT_TEXT = /<(script|style)\b.*?(<\/\1>|$)|<[^<>]*>|\s+/gis;

/** What firewalls call their tests and refusals. */
const BOT_CHECK_TITLE =
  /(just a moment|one moment, please)(?! \w)|attention required|checking your browser|pardon our interruption|not a (ro)?bot|are you (a )?(human|robot)|(bot|human|browser) (check|verification)|security check|(client|robot) challenge|ddos-guard|request (rejected|blocked)|access (to this page has been )?denied/i;
/** Only in the test itself, where the firewalls' other scripts are also added to ordinary pages. */
const BOT_CHECK_MARK = /anubis_challenge|_cf_chl_opt|px-captcha|sucuri_cloudproxy_js|incapsula incident id/i;

const titleOf = (html: string): string => /<title[^<>]*>([^<]*)/i.exec(html)?.[1] ?? '';

const isShortHtml = (html: string): boolean => html.replace(NOT_TEXT, '').length <= MOST_TEXT_OF_GATE;

export const titlesBotCheck = (title: string): boolean => BOT_CHECK_TITLE.test(title);

function isTitledAsCheck(html: string): boolean {
  const title = titleOf(html);
  // Imperva's test has no title, and its script is also added to ordinary pages.
  return title ? titlesBotCheck(title) : html.includes('/_Incapsula_Resource');
}

/** For a page, which may be an article that quotes a firewall's script. */
export const isBotCheckPage = (html: string): boolean =>
  (isTitledAsCheck(html) || BOT_CHECK_MARK.test(html)) && isShortHtml(html);

/**
 * What HTML that came in place of robots.txt stands for. A page that merely has a sign-in box is no login page. It uses
 * patterns, since no HTML parser is loaded here.
 */
export function gateInHtml(html: string): 'login' | 'bot-check' | undefined {
  // No article stands in this place, so a firewall's script is enough, however long the page.
  if (BOT_CHECK_MARK.test(html) || isBotCheckPage(html)) return 'bot-check';
  const title = titleOf(html);
  // A script may draw the form.
  const isLogin = PASSWORD_FIELD.test(html)
    ? LOGIN_TITLE.test(title) || /password/i.test(title) || isShortHtml(html)
    : LOGIN_TITLE.test(title) && isShortHtml(html);
  return isLogin ? 'login' : undefined;
}

/** S3 and its imitators answer so for a file that is not there, unless the bucket may be listed. */
export function isBucketDenial(xml: string): boolean {
  return /<Error>\s*<Code>AccessDenied<\/Code>/.test(xml);
}
