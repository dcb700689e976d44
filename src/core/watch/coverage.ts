// What "OK" rests on for many sites at once, which may each have had other things checked.
import { count, formatAge } from '../text/format';
import type { SiteRow } from './board';
import { HOME, isOpen, isPage, ROBOTS, SITEMAP } from './site-issues';
import { checkedTargets, unrequestedKeyUrls } from './status-lines';

const KINDS: [name: string, isOfKind: (target: string) => boolean][] = [
  ['robots.txt', (target) => target === ROBOTS],
  ['home page', (target) => target === HOME],
  ['key URLs', (target) => isPage(target) && target !== HOME],
  ['sitemap', (target) => target === SITEMAP],
];

/** "Checked: robots.txt, home page (22 sites) · 4 key URLs by robots.txt only · oldest check 52 min ago" */
export function describeCoverage(rows: readonly SiteRow[], now: number): string {
  const targets = rows.map(checkedTargets);
  const checked = KINDS.flatMap(([name, isOfKind]) => {
    const sites = targets.filter((ofSite) => ofSite.some(isOfKind)).length;
    if (sites === 0) return [];
    return sites === rows.length ? name : `${name} (${count(sites, 'site')})`;
  });
  const unrequested = rows.flatMap(unrequestedKeyUrls).length;
  const intended = rows.filter(({ issues }) => issues.issues.some(isOpen)).length;
  const oldest = Math.min(...rows.flatMap(({ oldestCheck }) => oldestCheck ?? []));
  return [
    `Checked: ${checked.join(', ')}`,
    unrequested > 0 && `${count(unrequested, 'key URL')} by robots.txt only`,
    intended > 0 && `${count(intended, 'site has', 'sites have')} intended issues`,
    Number.isFinite(oldest) && `oldest check ${formatAge(now - oldest)}`,
  ]
    .filter(Boolean)
    .join(' · ');
}
