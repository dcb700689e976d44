import { hostOf } from './web-url';

/** The same site with or without www. Undefined for an IP address or a name without a dot. */
export function wwwTwin(origin: string): string | undefined {
  const url = new URL(origin);
  if (!/\.[a-z][\w-]*$/.test(url.hostname)) return undefined;
  url.hostname = url.hostname.startsWith('www.') ? url.hostname.slice('www.'.length) : `www.${url.hostname}`;
  return url.origin;
}

/** The other origins that people take for the same site. Each has a robots.txt of its own. */
export function hostVariants(origin: string): string[] {
  const otherScheme = (each: string): string =>
    each.replace(/^https?/, (scheme) => (scheme === 'http' ? 'https' : 'http'));
  const twin = wwwTwin(origin);
  return [otherScheme(origin), ...(twin ? [twin, otherScheme(twin)] : [])].map((each) => new URL(each).origin);
}

export function withoutWww(host: string): string {
  return host.replace(/^www\./, '');
}

/** The same for a host's http, https and www forms. */
export const bareHostname = (url: string): string => withoutWww(new URL(url).hostname);

/** Like `bareHostname`, but of an origin, and with its port. */
export const bareHost = (origin: string): string => withoutWww(hostOf(origin));

/** Whether a URL is on the page's host, with or without www, or on a host under it. */
export const isOnSiteOf = (pageUrl: string, url: string): boolean =>
  `.${new URL(url).hostname}`.endsWith(`.${bareHostname(pageUrl)}`);

/** The name that an owner registers. Without the public suffix list, a short name under a country's is taken for a suffix, as in `co.uk`. */
function domainOf(url: string): string {
  const { hostname } = new URL(url);
  return /[^.]+\.([a-z]{2,3}\.[a-z]{2}|[^.]+)$/.exec(hostname)?.[0] ?? hostname;
}

export function isSameSite(a: string, b: string): boolean {
  return domainOf(a) === domainOf(b);
}
