// What is kept of a site's audits.

import * as v from 'valibot';
import { OriginSchema, TimeSchema } from '../crawl/snapshot-schema';
import { DraftFixSchema } from '../draft/issue-fix';
import { ISSUE_IDS } from '../issues/catalogue';
import { MarkableSchema, SentenceSchema, SeveritySchema } from '../issues/schemas';
import { HitsByDaySchema } from '../logs/hits-by-day';

export const AUDITS_KEPT = 10;

/** What an audit looks at. */
export const TOPICS = ['file', 'pages', 'key-urls', 'sitemaps', 'hosts', 'bots', 'logs'] as const;
export type Topic = (typeof TOPICS)[number];

const Sentences = v.array(SentenceSchema);
const TopicSchema = v.picklist(TOPICS);

/** The URLs of an issue of pages. */
const CountedSchema = v.object({
  /** Their groups' keys, by which the URLs view finds them. */
  groups: v.array(v.string()),
  urls: v.number(),
  clicks: v.number(),
  /** Set where no source holds some of them, so that the URLs view lacks those. */
  hasUnlisted: v.optional(v.boolean()),
  /** The first of them, with most at stake. */
  first: v.array(v.object({ url: v.string(), clicks: v.number(), detail: SentenceSchema })),
});

const FiguresSchema = v.object({
  urls: v.number(),
  /** The checked pages, by their result. */
  results: v.record(v.string(), v.number()),
  /** Those of them that gave no clear result and show no issue, and the blocked URLs that are not among them. */
  unclear: v.number(),
  alsoBlocked: v.number(),
  /** Set where the log shows that the bot does not get what we got. */
  isRefused: v.boolean(),
  /** Absent where no export counts visits. */
  clicks: v.optional(
    v.object({
      unit: v.string(),
      total: v.number(),
      checked: v.number(),
      unclear: v.number(),
      /** The clicks of the URLs that are in just these groups, so that none counts twice, whichever are left out. */
      atRisk: v.array(v.object({ groups: v.array(v.string()), clicks: v.number() })),
    }),
  ),
});

export const AuditIssueSchema = v.object({
  /** Names the issue and its cause, and is the same in every audit that meets it. */
  id: v.string(),
  issue: v.picklist(ISSUE_IDS),
  topic: TopicSchema,
  severity: SeveritySchema,
  /** The facts, in words that follow the issue's name. */
  title: SentenceSchema,
  evidence: Sentences,
  /** What its URLs mean to the site, beyond their clicks. */
  stakes: v.optional(SentenceSchema),
  fix: SentenceSchema,
  /** Lines for the file, where the fix is that. */
  lines: v.optional(v.string()),
  /** The first lines, files or bots that the title counts, of `total`. An issue's pages are in `counted`. */
  rows: Sentences,
  total: v.number(),
  /** What "Mark as intended" marks. */
  markable: MarkableSchema,
  /** Set where one rule is the cause. */
  rule: v.optional(v.object({ origin: v.string(), line: v.number(), text: v.string() })),
  /** For an issue of pages, the first of them. It is fixed once they pass. */
  urls: v.optional(v.array(v.string())),
  /** Set where only a sitemap speaks for them, so that taking them out of it is a fix too. */
  isOnlyInSitemap: v.optional(v.boolean()),
  counted: v.optional(CountedSchema),
  /** Set where an edit of the site's robots.txt is the fix. */
  draftFix: v.optional(DraftFixSchema),
});

export const AuditSchema = v.object({
  origin: OriginSchema,
  at: TimeSchema,
  bot: v.string(),
  /** Whether the bot may crawl the site. */
  opening: SentenceSchema,
  /** Worst first. */
  issues: v.array(AuditIssueSchema),
  /** Absent where the file was not seen. */
  aiStance: v.optional(v.string()),
  passed: Sentences,
  unchecked: Sentences,
  /** The topics whose checks were made, and those whose checks were tried and failed. */
  covered: v.array(TopicSchema),
  failed: v.array(TopicSchema),
  /** The pages that gave a clear result, in words. */
  scope: SentenceSchema,
  /** The earlier audits' issues whose checks passed in this one. */
  fixedIds: v.array(v.string()),
  /** Each page that was requested, with its answer. */
  pages: v.array(v.object({ url: v.string(), why: v.string(), answer: v.string() })),
  /** robots.txt, with its lines numbered. */
  file: v.optional(v.string()),
  /** Audits of format 3 lack these two. */
  figures: v.optional(FiguresSchema),
  /** What it was made from, besides robots.txt. */
  sources: v.optional(v.array(v.string())),
  /** Set where a log has days. */
  chart: v.optional(HitsByDaySchema),
});

export const SiteAuditsSchema = v.object({
  origin: OriginSchema,
  /** The newest first. */
  audits: v.pipe(v.array(AuditSchema), v.maxLength(AUDITS_KEPT)),
  /** Each with the severity that it had then. */
  leftOut: v.array(v.object({ id: v.string(), severity: SeveritySchema })),
  /** The user's own, by the id of an issue. The id of the whole report's is empty. */
  notes: v.array(v.object({ id: v.string(), text: v.string() })),
});

export type Counted = v.InferOutput<typeof CountedSchema>;
export type Figures = v.InferOutput<typeof FiguresSchema>;
export type AuditIssue = v.InferOutput<typeof AuditIssueSchema>;
export type Audit = v.InferOutput<typeof AuditSchema>;
export type SiteAudits = v.InferOutput<typeof SiteAuditsSchema>;

export const noAudits = (origin: string): SiteAudits => ({ origin, audits: [], leftOut: [], notes: [] });

const RERUN_MS = 60 * 60_000;

const causesOf = ({ bot, issues }: Audit): string =>
  JSON.stringify([bot, issues.map(({ id, urls = [] }) => [id, ...urls.toSorted()].join(' ')).sort()]);

/** A rerun that finds the same takes the last one's place, so that it still says what was fixed before that. */
export function withAudit(record: SiteAudits, audit: Audit): SiteAudits {
  const [last] = record.audits;
  const isRerun = last && audit.at - last.at < RERUN_MS && causesOf(last) === causesOf(audit);
  return { ...record, audits: [audit, ...record.audits.slice(isRerun ? 1 : 0)].slice(0, AUDITS_KEPT) };
}
