import * as v from 'valibot';
import { FILE_STATUSES } from '../crawl/file-status';
import { packOutcome } from '../crawl/packed-snapshot';
import { OriginSchema, outcomeSchema, TimeSchema } from '../crawl/snapshot-schema';
import { type Draft, DraftSchema } from '../draft/handover/draft';
import type { SiteMarks } from '../issues/intended';
import { Flag, MarkableSchema } from '../issues/schemas';
import { DEFAULT_SETTINGS, type Settings, SettingsSchema } from '../settings/settings';
import type { Version } from '../watch/history';
import type { SiteKeyUrls } from '../watch/key-urls';
import {
  type ChangeEvent,
  EventSchema,
  type SiteIssues,
  SiteIssuesSchema,
  type Watch,
  WatchSchema,
} from '../watch/records';
import { type SiteAudits, SiteAuditsSchema } from './audit-record';
import { Format3AuditsSchema } from './format-3-audits';
import { Format3EventSchema, Format3PagesSchema } from './format-3-history';
import { bySite } from './stores';
import { Format3DraftSchema, upgradeDraft } from './upgrade-draft';
import { Format2EventSchema, upgradeHistory } from './upgrade-history';
import { upgradeAudits, upgradeMarks } from './upgrade-issues';
import { upgradeWatching } from './upgrade-watching';

export const APP = 'robots-inspector';
export const EXPORT_LIMIT_BYTES = 500 * 1024 ** 2;

type Json = Record<string, unknown>;

/** Brings an export, which is not checked yet, from one format to the next. */
type ExportMigration = (older: Json) => Json;

const Base64 = v.pipe(
  v.string(),
  v.check((text) => text.length % 4 === 0 && /^[A-Za-z\d+/]*={0,2}$/.test(text), 'its base64 is cut off or not valid'),
  v.transform((text): Uint8Array => Uint8Array.fromBase64(text)),
);

const Names = v.array(v.string());
const format2Version = {
  origin: OriginSchema,
  firstSeen: TimeSchema,
  lastSeen: TimeSchema,
  outcome: outcomeSchema(Base64),
  isRestatement: Flag,
};

const format3Version = { ...format2Version, status: v.picklist(FILE_STATUSES) };

const KeyUrlSchema = v.object({
  path: v.pipe(v.string(), v.startsWith('/')),
  mustBe: v.picklist(['allowed', 'blocked']),
  bots: Names,
});

const MarkSchema = v.object({
  ...MarkableSchema.entries,
  at: TimeSchema,
  note: v.string(),
  lapsedAt: v.optional(TimeSchema),
});

/** What an export holds in today's format. */
export const ExportSchema = v.object({
  settings: v.pipe(
    v.optional(v.record(v.string(), v.unknown()), {}),
    v.transform((exported): unknown => ({ ...DEFAULT_SETTINGS, ...exported })),
    SettingsSchema,
  ),
  watches: v.array(WatchSchema),
  versions: v.array(
    v.object({
      ...format3Version,
      redirectsTo: v.optional(v.string()),
      isMinor: Flag,
      draft: v.optional(v.picklist(['shipped', 'rolled-back'])),
    }),
  ),
  drafts: v.array(DraftSchema),
  events: v.array(EventSchema),
  keyUrls: v.array(v.object({ origin: OriginSchema, urls: v.array(KeyUrlSchema) })),
  marks: v.array(v.object({ origin: OriginSchema, marks: v.array(MarkSchema) })),
  issues: v.array(SiteIssuesSchema),
  audits: v.array(SiteAuditsSchema),
});

const Format2HistorySchema = v.object({
  versions: v.array(v.object(format2Version)),
  events: v.array(Format2EventSchema),
});

/** The next step reads them as an export has them. */
const packed = (versions: readonly Version[]): Json[] =>
  versions.map((each) => ({ ...each, outcome: packOutcome(each.outcome) }));

function upgradeHistories(older: Json): Json {
  const old = v.parse(Format2HistorySchema, older, { abortEarly: true });
  const versions = bySite(old.versions);
  const events = bySite(old.events);
  const histories = [...new Set([...versions.keys(), ...events.keys()])].map((origin) =>
    upgradeHistory({ versions: versions.get(origin) ?? [], events: events.get(origin) ?? [] }),
  );
  return {
    ...older,
    versions: packed(histories.flatMap((each) => each.versions)),
    events: histories.flatMap((each) => each.events),
  };
}

const Format3Schema = v.object({
  watches: v.array(v.object({ origin: v.string(), unseenChangeAt: v.optional(v.number()) })),
  drafts: v.array(Format3DraftSchema),
  audits: v.array(Format3AuditsSchema),
  marks: v.array(v.object({ origin: OriginSchema, marks: v.array(MarkSchema) })),
  versions: v.array(v.object({ ...format3Version, isRepeat: Flag })),
  events: v.array(Format3EventSchema),
  pages: v.array(Format3PagesSchema),
});

function upgradeToFormat4(older: Json): Json {
  const old = v.parse(Format3Schema, older, { abortEarly: true });
  const audits = bySite(old.audits);
  const versions = bySite(old.versions.toSorted((a, b) => a.firstSeen - b.firstSeen));
  // The browser that wrote the export has sent its notifications.
  const events = bySite(old.events.map((event) => ({ ...event, isPending: undefined })).sort((a, b) => a.at - b.at));
  const pages = bySite(old.pages);
  const watches = bySite(old.watches);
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
    ...older,
    drafts: old.drafts.map(upgradeDraft),
    audits: old.audits.map(upgradeAudits),
    marks: old.marks.map(({ origin, marks }) => ({ origin, marks: upgradeMarks(marks, audits.get(origin)?.[0]) })),
    versions: packed(sites.flatMap((site) => site.versions)),
    events: sites.flatMap((site) => site.events),
    issues: sites.map((site) => site.issues),
  };
}

/** The first takes format 1 to 2. Append to this list; a released step is never edited. */
export const EXPORT_MIGRATIONS: readonly ExportMigration[] = [
  (older) => ({ ...older, events: [], keyUrls: [] }),
  (older) => ({ ...upgradeHistories(older), marks: [], pages: [], audits: [] }),
  upgradeToFormat4,
];

export const EXPORT_FORMAT: number = EXPORT_MIGRATIONS.length + 1;

export interface UserRecords {
  watches: Watch[];
  versions: Version[];
  drafts: Draft[];
  events: ChangeEvent[];
  keyUrls: SiteKeyUrls[];
  marks: SiteMarks[];
  issues: SiteIssues[];
  audits: SiteAudits[];
}

export interface UserData extends UserRecords {
  settings: Settings;
}
