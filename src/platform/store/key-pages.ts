import type { PagesEvent } from '../../core/watch/events';
import type { SitePages } from '../../core/watch/key-pages';
import { announce } from '../changes';
import { addEvents, lastEventTime } from './events';
import { USER_STORES, userData } from './user-data';

export async function readSitePages(origin: string): Promise<SitePages | undefined> {
  return (await userData()).get('pages', origin);
}

export async function listSitePages(): Promise<SitePages[]> {
  return (await userData()).getAll('pages');
}

/** With its news in one transaction, so that a stop midway neither loses an alert nor repeats one. */
export async function writeSitePages(record: SitePages, news?: Pick<PagesEvent, 'broken' | 'mended'>): Promise<void> {
  const { origin, checkedAt } = record;
  const transaction = (await userData()).transaction(USER_STORES, 'readwrite');
  // The user may have stopped watching the site, or its pages, meanwhile.
  const watch = await transaction.objectStore('watches').get(origin);
  if (!watch || watch.skipsPages) return;
  const at = Math.max(checkedAt, (await lastEventTime(transaction, origin)) + 1);
  await Promise.all([
    transaction.objectStore('pages').put(record),
    news && addEvents(transaction, watch, [{ kind: 'pages', origin, at, isPending: true, ...news }]),
    transaction.done,
  ]);
  announce({ topic: 'site', key: origin });
}
