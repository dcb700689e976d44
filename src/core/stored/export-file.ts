// The file that Options exports and imports.
import * as v from 'valibot';
import { FILE_STATUSES } from '../crawl/file-status';
import { packOutcome } from '../crawl/packed-snapshot';
import { OriginSchema, outcomeSchema, TimeSchema } from '../crawl/snapshot-schema';
import { DraftSchema } from '../draft/handover/draft';
import { Flag, MarkableSchema } from '../issues/schemas';
import { DEFAULT_SETTINGS, type Settings, SettingsSchema } from '../settings/settings';
import type { Version } from '../watch/history';
import { EventSchema, SiteIssuesSchema, WatchSchema } from '../watch/records';
import { SiteAuditsSchema } from './audit-record';
import { OldAuditsSchema, OldEventSchema, OldPagesSchema } from './old-formats';
import { bySite, EXPORTED_STORES, type UserData, type UserRecords } from './stores';
import { upgradeAudits, upgradeMarks } from './upgrade-audits';
import { OldDraftSchema, upgradeDraft } from './upgrade-draft';
import { upgradeWatching } from './upgrade-watching';

const EXPORT_FORMAT = 4;
export const APP = 'robots-inspector';
const EXPORT_LIMIT_BYTES = 500 * 1024 ** 2;

const Base64 = v.pipe(
  v.string(),
  v.check((text) => text.length % 4 === 0 && /^[A-Za-z\d+/]*={0,2}$/.test(text), 'its base64 is cut off or not valid'),
  v.transform((text): Uint8Array => Uint8Array.fromBase64(text)),
);

const VersionSchema = v.object({
  origin: OriginSchema,
  firstSeen: TimeSchema,
  lastSeen: TimeSchema,
  outcome: outcomeSchema(Base64),
  status: v.picklist(FILE_STATUSES),
  redirectsTo: v.optional(v.string()),
  isRestatement: Flag,
  isMinor: Flag,
  draft: v.optional(v.picklist(['shipped', 'rolled-back'])),
});

const KeyUrlSchema = v.object({
  path: v.pipe(v.string(), v.startsWith('/')),
  mustBe: v.picklist(['allowed', 'blocked']),
  bots: v.array(v.string()),
});

const MarkSchema = v.object({
  ...MarkableSchema.entries,
  at: TimeSchema,
  note: v.string(),
  lapsedAt: v.optional(TimeSchema),
});

/** What an export holds in today's format. */
const ExportSchema = v.object({
  settings: v.pipe(
    v.optional(v.record(v.string(), v.unknown()), {}),
    v.transform((exported): unknown => ({ ...DEFAULT_SETTINGS, ...exported })),
    SettingsSchema,
  ),
  watches: v.array(WatchSchema),
  versions: v.array(VersionSchema),
  drafts: v.array(DraftSchema),
  events: v.array(EventSchema),
  keyUrls: v.array(v.object({ origin: OriginSchema, urls: v.array(KeyUrlSchema) })),
  marks: v.array(v.object({ origin: OriginSchema, marks: v.array(MarkSchema) })),
  issues: v.array(SiteIssuesSchema),
  audits: v.array(SiteAuditsSchema),
});

/** Formats 1 and 2 lack the stores that came later, and a version's status. */
const OldExportSchema = v.object({
  watches: ExportSchema.entries.watches,
  versions: v.array(v.object({ ...v.partial(VersionSchema, ['status']).entries, isRepeat: Flag })),
  drafts: v.array(OldDraftSchema),
  events: v.optional(v.array(OldEventSchema), []),
  marks: v.optional(ExportSchema.entries.marks, []),
  pages: v.optional(v.array(OldPagesSchema), []),
  audits: v.optional(v.array(OldAuditsSchema), []),
});

const packed = (version: Version): object => ({ ...version, outcome: packOutcome(version.outcome) });

/** Takes an export of any earlier format, which is not checked yet. */
function upgradeExport(older: object): object {
  const old = v.parse(OldExportSchema, older, { abortEarly: true });
  const [watches, versions, pages, audits] = [
    bySite(old.watches),
    bySite(old.versions),
    bySite(old.pages),
    bySite(old.audits),
  ];
  // The browser that wrote the export has sent its notifications.
  const events = bySite(old.events.map(({ isPending, isUntold, ...event }) => event));
  const sites = [...new Set([...versions.keys(), ...events.keys(), ...pages.keys()])].map((origin) =>
    upgradeWatching({
      origin,
      unseenChangeAt: watches.get(origin)?.[0]?.unseenChangeAt,
      versions: versions.get(origin) ?? [],
      events: events.get(origin) ?? [],
      pages: pages.get(origin)?.[0]?.pages ?? [],
    }),
  );
  return {
    keyUrls: [],
    ...older,
    drafts: old.drafts.map(upgradeDraft),
    audits: old.audits.map(upgradeAudits),
    marks: old.marks.map(({ origin, marks }) => ({ origin, marks: upgradeMarks(marks, audits.get(origin)?.[0]) })),
    versions: sites.flatMap((site) => site.versions.map(packed)),
    events: sites.flatMap((site) => site.events),
    issues: sites.map((site) => site.issues),
  };
}

const AS_WRITTEN = 'Choose the file as Export wrote it.';

function attempt<Result>(step: () => Result, cause: string): Result {
  try {
    return step();
  } catch {
    throw new Error(`${cause} ${AS_WRITTEN}`);
  }
}

/** Reads an export of any released format. Throws, with the cause, for one that cannot be read whole. */
export async function readExport(file: Blob): Promise<UserData> {
  if (file.size > EXPORT_LIMIT_BYTES) throw new Error('The file is over the limit of 500 MB.');
  const bytes = await file.arrayBuffer();
  const text = attempt(
    () => new TextDecoder('utf-8', { fatal: true }).decode(bytes),
    'The file is not UTF-8: an editor may have saved it as Windows-1252 or UTF-16, which damages its text.',
  );
  const json = attempt(() => JSON.parse(text), 'The file is not JSON: it may be cut off or edited.');
  if (json?.app !== APP) throw new Error('This is not a Robots Inspector export.');
  if (!Number.isInteger(json.format) || json.format < 1) throw new Error('The export is damaged at format.');
  if (json.format > EXPORT_FORMAT) throw new Error('This export is in a newer format. Update the extension first.');

  try {
    return v.parse(ExportSchema, json.format < EXPORT_FORMAT ? upgradeExport(json) : json, { abortEarly: true });
  } catch (error) {
    if (!v.isValiError(error))
      throw new Error(`The export is damaged, and cannot be brought to today’s format. ${AS_WRITTEN}`);
    const [issue] = error.issues;
    throw new Error(
      `The export is damaged at ${v.getDotPath(issue)}${issue.type === 'check' ? `: ${issue.message}` : ''}.`,
    );
  }
}

/** A record as JSON. Records stay apart, since all together can be too long for one string. */
interface Written {
  origin: string;
  store: (typeof EXPORTED_STORES)[number];
  json: Blob;
}

const asJson = (record: UserRecords[Written['store']][number]): Blob =>
  new Blob([JSON.stringify('outcome' in record ? packed(record) : record)]);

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
