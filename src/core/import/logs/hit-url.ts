import { getOrInsertComputed } from '../../get-or-insert';
import { readTypedUrl } from '../../urls/typed-url';
import { isPlainPath, pageAddress } from '../../urls/web-url';
import { detached } from './hit-counts';
import type { Hit } from './hits';

const HOSTS_CACHED = 10_000;

/** The site, unless the log names another host. A log seldom has the scheme, and behind a proxy its port misleads. */
function originFor(host: string, site: string): string {
  const name = host.toLowerCase().replace(/:\d+$/, '');
  if (name === new URL(site).hostname || !/^([\w-]+\.)+[a-z][a-z\d-]+$/.test(name)) return site;
  return readTypedUrl(host.replace(/:(80|443)$/, ''), site)?.origin ?? site;
}

/** Apache and nginx write bytes past ASCII as `\xc3`. */
const unescaped = (target: string): string =>
  target.replace(/\\x([\da-f]{2})/gi, (_, hex: string) => `%${hex.toUpperCase()}`).replace(/\\(["\\])/g, '$1');

/** Gives undefined for a request that is for no URL. */
export function urlFinder(site: string): (hit: Hit) => string | undefined {
  const origins = new Map<string, string>();
  const originOfHost = (host: string): string =>
    origins.get(host) ?? getOrInsertComputed(origins, detached(host), () => originFor(host, site));
  return ({ target, host }) => {
    const full = target[0] === '/' ? undefined : /^https?:\/\/([^/?#]+)(.*)$/i.exec(target);
    const path = full ? full[2]!.replace(/^\/?/, '/') : target;
    if (path[0] !== '/') return undefined;
    const name = full?.[1] ?? host;
    if (origins.size === HOSTS_CACHED) origins.clear();
    const origin = name ? originOfHost(name) : site;
    return isPlainPath(path) ? origin + path : pageAddress(origin + unescaped(path));
  };
}
