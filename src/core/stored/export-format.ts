import * as v from 'valibot';
import { FILE_STATUSES } from '../crawl/file-status';
import { packOutcome } from '../crawl/packed-snapshot';
import type { Failure } from '../crawl/snapshot';
import { FAILURES } from '../crawl/snapshot';
import { OriginSchema, outcomeSchema, TimeSchema } from '../crawl/snapshot-schema';
import { type Draft, DraftSchema } from '../draft/handover/draft';
import type { SiteMarks } from '../issues/intended';
import { PAGE_ISSUE_IDS } from '../issues/page-issues';
import type { Settings } from '../settings/settings';
import { DEFAULT_SETTINGS, SettingsSchema } from '../settings/settings';
import type { SiteEvent } from '../watch/events';
import type { Version, Watch } from '../watch/history';
import type { SitePages } from '../watch/key-pages';
import type { SiteKeyUrls } from '../watch/key-urls';
import { type SiteAudits, SiteAuditsSchema } from './audit-record';
import { Format3AuditsSchema } from './format-3-audits';
import { bySite } from './stores';
import { Format3DraftSchema, upgradeDraft } from './upgrade-draft';
import { upgradeHistory } from './upgrade-history';
import { upgradeAudits, upgradeMarks } from './upgrade-issues';
import { upgradeKeyPages, upgradePages } from './upgrade-pages';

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
const dated = { origin: OriginSchema, at: TimeSchema };
const lasting = { ...dated, endedAt: v.optional(TimeSchema) };
const Flag = v.optional(v.literal(true));
const failures = Object.keys(FAILURES) as Failure[];
const StatusSchema = v.picklist(FILE_STATUSES);
const reply = {
  status: StatusSchema,
  cause: v.optional(v.union([v.number(), v.picklist(['login', 'too-many-redirects', ...failures])])),
};
const format2Version = {
  origin: OriginSchema,
  firstSeen: TimeSchema,
  lastSeen: TimeSchema,
  outcome: outcomeSchema(Base64),
  isRestatement: Flag,
};

const HarmSchema = v.object({
  urls: v.number(),
  weight: v.optional(v.object({ unit: v.string(), amount: v.number() })),
  line: v.number(),
  otherLines: v.number(),
  isPartial: Flag,
});

const ChangeSchema = v.object({
  kind: v.literal('change'),
  ...dated,
  closedTo: Names,
  openedTo: Names,
  keyUrls: v.object({ blocked: v.number(), allowed: v.number() }),
  mended: v.optional(v.object({ keyUrls: v.number(), left: v.number() })),
  freedFor: v.optional(Names),
  harm: v.optional(HarmSchema),
  healed: v.optional(HarmSchema),
  isUndo: Flag,
  blockedFor: Names,
  allowedFor: Names,
  statements: v.array(v.picklist(['sitemap', 'crawl-delay', 'preference'])),
  certainty: v.picklist(['proved', 'unproved', 'first-sight']),
  isWholeSite: Flag,
  isRemoval: Flag,
  isSettled: Flag,
  endsOutage: Flag,
  from: v.optional(TimeSchema),
  stamp: v.optional(v.picklist(['changed', 'keeps-changing'])),
});

const Path = v.pipe(v.string(), v.startsWith('/'));
const PageFaultSchema = v.object({
  kind: v.picklist(PAGE_ISSUE_IDS),
  status: v.optional(v.number()),
  host: v.optional(v.string()),
});
const FaultyPages = v.array(v.object({ path: Path, fault: PageFaultSchema }));

const KeyPageSchema = v.object({
  path: Path,
  checkedAt: TimeSchema,
  isKnown: v.boolean(),
  isUnsure: Flag,
  fault: v.optional(PageFaultSchema),
  faultSeenAt: v.optional(TimeSchema),
  breaks: v.array(TimeSchema),
});

const EventSchema = v.variant('kind', [
  ChangeSchema,
  v.pipe(
    v.object({ kind: v.literal('pages'), ...dated, broken: FaultyPages, mended: FaultyPages }),
    v.check(({ broken, mended }) => broken.length + mended.length > 0, 'it names no page'),
  ),
  v.object({ kind: v.literal('turn'), ...dated, from: v.object(reply), to: v.object(reply), isMend: Flag }),
  v.object({ kind: v.literal('redirect'), ...dated, host: v.string() }),
  v.object({ kind: v.literal('outage'), ...lasting, ...reply }),
  v.object({ kind: v.literal('intermittent'), ...lasting, ...reply }),
  v.object({
    kind: v.literal('alternation'),
    ...lasting,
    files: v.array(TimeSchema),
    closedTo: Names,
    breaksKeyUrls: v.boolean(),
  }),
]);

const KeyUrlSchema = v.object({
  path: Path,
  mustBe: v.picklist(['allowed', 'blocked']),
  bots: Names,
});

const MarkSchema = v.object({
  ...dated,
  fault: v.optional(v.string()),
  lines: Names,
  urls: v.optional(Names),
  label: v.string(),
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
  watches: v.array(
    v.object({ origin: OriginSchema, unseenChangeAt: TimeSchema, label: v.optional(v.string()), skipsPages: Flag }),
  ),
  versions: v.array(v.object({ ...format2Version, status: StatusSchema, isRepeat: Flag })),
  drafts: v.array(DraftSchema),
  events: v.array(EventSchema),
  keyUrls: v.array(v.object({ origin: OriginSchema, urls: v.array(KeyUrlSchema) })),
  marks: v.array(v.object({ origin: OriginSchema, marks: v.array(MarkSchema) })),
  pages: v.array(v.object({ origin: OriginSchema, checkedAt: TimeSchema, pages: v.array(KeyPageSchema) })),
  audits: v.array(SiteAuditsSchema),
});

const Format2HistorySchema = v.object({
  versions: v.array(v.object(format2Version)),
  events: v.array(
    v.variant('kind', [
      ChangeSchema,
      v.object({
        kind: v.literal('outage'),
        ...lasting,
        cause: v.union([v.number(), v.picklist(['web-page', 'too-many-redirects', ...failures])]),
      }),
    ]),
  ),
});

function upgradeHistories(older: Json): Json {
  const old = v.parse(Format2HistorySchema, older, { abortEarly: true });
  const versions = bySite(old.versions);
  const events = bySite(old.events);
  const histories = [...new Set([...versions.keys(), ...events.keys()])].map((origin) =>
    upgradeHistory({ versions: versions.get(origin) ?? [], events: events.get(origin) ?? [] }),
  );
  return {
    ...older,
    versions: histories
      .flatMap((each) => each.versions)
      .map((each) => ({ ...each, outcome: packOutcome(each.outcome) })),
    events: histories.flatMap((each) => each.events),
  };
}

const Format3PagesSchema = v.array(v.looseObject({ fault: v.optional(v.looseObject({ kind: v.string() })) }));

const Format3Schema = v.object({
  drafts: v.array(Format3DraftSchema),
  audits: v.array(Format3AuditsSchema),
  marks: v.array(v.object({ origin: OriginSchema, marks: v.array(MarkSchema) })),
  pages: v.array(v.looseObject({ pages: Format3PagesSchema })),
  events: v.array(v.looseObject({ broken: v.optional(Format3PagesSchema), mended: v.optional(Format3PagesSchema) })),
});

function upgradeToFormat4(older: Json): Json {
  const old = v.parse(Format3Schema, older, { abortEarly: true });
  const audits = bySite(old.audits);
  return {
    ...older,
    drafts: old.drafts.map(upgradeDraft),
    audits: old.audits.map(upgradeAudits),
    marks: old.marks.map(({ origin, marks }) => ({ origin, marks: upgradeMarks(marks, audits.get(origin)?.[0]) })),
    pages: old.pages.map((site) => ({ ...site, pages: upgradeKeyPages(site.pages) })),
    events: old.events.map((event) =>
      event.broken && event.mended
        ? { ...event, broken: upgradePages(event.broken), mended: upgradePages(event.mended) }
        : event,
    ),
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
  events: SiteEvent[];
  keyUrls: SiteKeyUrls[];
  marks: SiteMarks[];
  pages: SitePages[];
  audits: SiteAudits[];
}

export interface UserData extends UserRecords {
  settings: Settings;
}
