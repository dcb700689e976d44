import { tableOf, type UrlTable } from '../rows/url-table';
import type { Log } from './read-log';

export function eachBotOn({ hits, bots }: Log, place: number, take: (bot: string, hits: number) => void): void {
  const pairs = hits[place]!;
  for (let at = 0; at < pairs.length; at += 2) take(bots[pairs[at]!]!, pairs[at + 1]!);
}

export function logTable(log: Log): UrlTable {
  function botsOn(place: number): [string, number][] {
    const bots: [string, number][] = [];
    eachBotOn(log, place, (bot, hits) => bots.push([bot, hits]));
    return bots.sort((a, b) => b[1] - a[1]);
  }
  return tableOf(log.list, [
    { name: 'Hits of all bots', cellAt: (place) => botsOn(place).reduce((sum, [, hits]) => sum + hits, 0) },
    {
      name: 'Crawled by',
      cellAt: (place) =>
        botsOn(place)
          .map(([bot, hits]) => `${bot} (${hits})`)
          .join(', '),
    },
  ]);
}
