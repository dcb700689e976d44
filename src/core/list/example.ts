import { EXAMPLE_ORIGIN } from '../example-site';

/** An export in which the rule with most URLs is not the one that costs most clicks. */
export function exampleExport(): string {
  const pages: [path: string, clicks: number][] = [
    ['/', 5200],
    ['/guides/how-to-clean-a-felt-hat', 3900],
    ['/hats/', 2100],
    ['/guides/panama-or-fedora', 1450],
    ['/guides/sizes', 860],
    ['/hats/béret', 640],
    ['/shoes/', 410],
    ['/cart', 3],
    ...Array.from({ length: 24 }, (_, at): [string, number] => [`/hats/?sort=price&page=${at + 1}`, at % 3]),
  ];
  const rows = pages.map(([path, clicks]) => `${EXAMPLE_ORIGIN}${path},${clicks},${clicks * 17 + 40}`);
  return ['Top pages,Clicks,Impressions', ...rows].join('\n');
}
