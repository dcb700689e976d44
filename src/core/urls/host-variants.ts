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
