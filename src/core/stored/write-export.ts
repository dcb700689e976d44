import { packOutcome } from '../crawl/packed-snapshot';
import { getOrInsertComputed } from '../get-or-insert';
import type { UserData } from './export-format';
import { APP, EXPORT_FORMAT, EXPORT_LIMIT_BYTES } from './export-format';
import type { Settings } from './settings';
import { EXPORTED_STORES } from './stores';

/** Each store's records, as JSON. They stay apart, since all together can be too long for one string. */
type Written = Record<(typeof EXPORTED_STORES)[number], Blob[]>;

const asJson = (record: unknown): Blob => new Blob([JSON.stringify(record)]);

function fileOfSites(settings: Settings, sites: readonly Written[]): Blob {
  const head = `{\n"app": "${APP}",\n"format": ${EXPORT_FORMAT},\n"settings": ${JSON.stringify(settings)}`;
  const lists = EXPORTED_STORES.flatMap((store) => [
    `,\n"${store}": [`,
    ...sites.flatMap((site) => site[store]).flatMap((record, at) => [at > 0 ? ',\n' : '\n', record]),
    ']',
  ]);
  return new Blob([head, ...lists, '\n}\n'], { type: 'application/json' });
}

/** One file, or several where one would be too large to import. Each is a whole export of some of the sites. */
export function writeExport({ settings, ...records }: UserData, limitBytes: number = EXPORT_LIMIT_BYTES): Blob[] {
  const sites = new Map<string, Written>();
  const siteOf = ({ origin }: { origin: string }): Written =>
    getOrInsertComputed(sites, origin, () => ({
      watches: [],
      versions: [],
      drafts: [],
      events: [],
      keyUrls: [],
      marks: [],
      pages: [],
      audits: [],
    }));
  for (const store of EXPORTED_STORES) {
    for (const record of records[store])
      siteOf(record)[store].push(
        asJson('outcome' in record ? { ...record, outcome: packOutcome(record.outcome) } : record),
      );
  }

  const room = limitBytes - fileOfSites(settings, []).size;
  const parts: Written[][] = [[]];
  let used = 0;
  for (const site of sites.values()) {
    const size = EXPORTED_STORES.flatMap((store) => site[store]).reduce(
      (sum, record) => sum + record.size + ',\n'.length,
      0,
    );
    if (used > 0 && used + size > room) {
      parts.push([]);
      used = 0;
    }
    parts.at(-1)!.push(site);
    used += size;
  }
  return parts.map((part) => fileOfSites(settings, part));
}
