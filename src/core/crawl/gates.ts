// Recognises the logins and bot checks that keep a signed-out visitor from a site's content.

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
const LOGIN_HOST = /^(login|signin|sso|auth|accounts?)\./;

/** Goes by the address alone. A host that only serves logins has a robots.txt too, which is no login page. */
export function isLoginAddress(url: string): boolean {
  const parsed = URL.parse(url);
  if (!parsed || parsed.pathname === '/robots.txt') return false;
  return LOGIN_STEP.test(parsed.pathname) || LOGIN_QUERY.test(parsed.search) || LOGIN_HOST.test(parsed.hostname);
}

/** A login page has little text, even with a site's menu and footer around it. */
const MOST_TEXT_OF_LOGIN_PAGE = 1000;

const PASSWORD_FIELD = /<input\b[^<>]*\btype\s*=\s*["']?password/i;
const LOGIN_TITLE = /<title[^<>]*>[^<]*\b(log[ -]?in|sign[ -]?in|password)/i;
const NOT_TEXT = /<(script|style)\b.*?(<\/\1>|$)|<[^<>]*>|\s+/gis;

/**
 * Whether HTML that came in place of robots.txt is a login page. A page that merely has a sign-in box does not count.
 * It uses patterns, since no HTML parser is loaded here.
 */
export function isLoginPage(html: string): boolean {
  return (
    PASSWORD_FIELD.test(html) &&
    (LOGIN_TITLE.test(html) || html.replace(NOT_TEXT, '').length <= MOST_TEXT_OF_LOGIN_PAGE)
  );
}
