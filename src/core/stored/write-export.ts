import { packOutcome } from '../crawl/packed-snapshot';
import type { Settings } from '../settings/settings';
import type { UserData, UserRecords } from './export-format';
import { APP, EXPORT_FORMAT, EXPORT_LIMIT_BYTES } from './export-format';
import { bySite, EXPORTED_STORES } from './stores';

/** A record as JSON. Records stay apart, since all together can be too long for one string. */
interface Written {
  origin: string;
  store: (typeof EXPORTED_STORES)[number];
  json: Blob;
}

const asJson = (record: UserRecords[Written['store']][number]): Blob =>
  new Blob([JSON.stringify('outcome' in record ? { ...record, outcome: packOutcome(record.outcome) } : record)]);

function fileOfSites(settings: Settings, records: readonly Written[]): Blob {
  const head = `{\n"app": "${APP}",\n"format": ${EXPORT_FORMAT},\n"settings": ${JSON.stringify(settings)}`;
  const lists = EXPORTED_STORES.flatMap((store) => [
    `,\n"${store}": [`,
    ...records.filter((record) => record.store === store).flatMap(({ json }, at) => [at > 0 ? ',\n' : '\n', json]),
    ']',
  ]);
  return new Blob([head, ...lists, '\n}\n'], { type: 'application/json' });
}

/** One file, or several where one would be too large to import. Each is a whole export of some of the sites. */
export function writeExport({ settings, ...records }: UserData, limitBytes: number = EXPORT_LIMIT_BYTES): Blob[] {
  const written = EXPORTED_STORES.flatMap((store) =>
    records[store].map((record): Written => ({ origin: record.origin, store, json: asJson(record) })),
  );
  const room = limitBytes - fileOfSites(settings, []).size;
  const parts: Written[][] = [[]];
  let used = 0;
  for (const site of bySite(written).values()) {
    const size = site.reduce((sum, { json }) => sum + json.size + ',\n'.length, 0);
    if (used > 0 && used + size > room) {
      parts.push([]);
      used = 0;
    }
    parts.at(-1)!.push(...site);
    used += size;
  }
  return parts.map((part) => fileOfSites(settings, part));
}
