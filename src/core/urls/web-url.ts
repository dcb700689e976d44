/** An http(s) URL without its credentials, or undefined for anything else. */
export function parseWebUrl(text: string | undefined, base?: string): URL | undefined {
  const url = text === undefined ? null : URL.parse(text, base);
  if (url?.protocol !== 'https:' && url?.protocol !== 'http:') return undefined;
  if (url.username || url.password) {
    url.username = '';
    url.password = '';
  }
  return url;
}

export function withoutFragment(href: string): string {
  const at = href.indexOf('#');
  return at === -1 ? href : href.slice(0, at);
}

/** The address as a crawler knows it: http(s), without credentials or fragment. */
export function pageAddress(text: string | undefined, base?: string): string | undefined {
  const url = parseWebUrl(text, base);
  return url && withoutFragment(url.href);
}

/** A path and query that parsing would leave as they are. */
const PLAIN_PATH = /(?:\/(?!\.|%2[eE])[\w\-.~?=&%,+:;@!$*()]*)+$/y;

export function isPlainPath(text: string, from = 0): boolean {
  PLAIN_PATH.lastIndex = from;
  return PLAIN_PATH.test(text);
}

/** `pageAddress` for a link on a page. Most links name the page's own host plainly, and need no parsing. */
export function addressOnPage(href: string, pageUrl: string, base = pageUrl): string | undefined {
  const origin = originOf(pageUrl);
  return href.startsWith(origin) && isPlainPath(href, origin.length) ? href : pageAddress(href, base);
}

/** Removes `user:password@` from text that may hold a URL but need not parse as one. */
export function hideCredentials(text: string): string {
  return text.replace(/\/\/[^\s/?#]*@/g, '//');
}

/** The origin of an address that `parseWebUrl` gave, without parsing it again. */
export function originOf(href: string): string {
  return href.slice(0, href.indexOf('/', 'https://'.length));
}

export function hostOf(origin: string): string {
  return origin.slice(origin.indexOf('//') + 2);
}

export function robotsUrl(origin: string): string {
  return `${origin}/robots.txt`;
}

/** For display: just the path of a URL that is on `origin`. */
export function relativeTo(origin: string | undefined, url: string): string {
  return origin && url.startsWith(`${origin}/`) ? url.slice(origin.length) : url;
}

/** A host name as addresses spell it: `bücher.de` is `xn--bcher-kva.de`. */
export function asciiHost(host: string): string {
  return URL.parse(`http://${host}`)?.hostname ?? host;
}
