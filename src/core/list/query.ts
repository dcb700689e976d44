// The filters, the grouping and the order of the URLs view.
import * as v from 'valibot';
import { SEVERITIES } from '../issues/entry';
import { PAGE_ISSUE_IDS } from '../issues/page-issues';
import { DayRangeSchema } from '../logs/hits-by-day';
import { GOOGLE_STATUSES } from './google-status';
import { LIST_STATES, type Verdicts } from './judge-list';
import { PAGE_RESULTS, PAGE_STATE_LABELS } from './page-results';
import type { Results } from './results';

/** Each is a chip above the table. */
export const SELECTIONS = ['with-issues', ...LIST_STATES, 'doubted', 'intended', 'bots-differ', 'not-checked'] as const;

export type Selection = (typeof SELECTIONS)[number];

export const GROUPINGS = {
  rule: 'Rule',
  folder: 'Folder',
  issue: 'Issue',
  parameter: 'Parameter',
  page: 'Indexability',
  source: 'Source',
  google: 'Search Console’s reason',
};

export type Grouping = keyof typeof GROUPINGS;

/** Which of a bot's hits count, where that is no single status. */
export const GOT = {
  ok: '2xx',
  moved: '3xx',
  missing: '4xx',
  failed: '5xx',
  unknown: 'No status',
  refused: 'refused on allowed pages',
  'failed-pages': '5xx on pages',
  blocked: 'on blocked URLs',
};

export const COVERAGES = {
  'not-crawled': 'In a sitemap, never crawled',
  'no-sitemap': 'Crawled, in no sitemap',
  parameters: 'With parameters',
};

export type Coverage = keyof typeof COVERAGES;

const keyOf = <Key extends string>(names: Record<Key, string>) => v.picklist(Object.keys(names) as Key[]);

const SortSchema = v.object({
  by: v.picklist(['url', 'weight', 'verdict', 'rule', 'column', 'status', 'page', 'issue', 'hits', 'last-crawl']),
  /** The bot, or the column's key. */
  of: v.optional(v.string()),
  descending: v.boolean(),
});

/** A workspace keeps this, so it names things by what outlasts a reload. A bot or source that is gone is ignored. */
const QuerySchema = v.partial(
  v.object({
    state: v.picklist(SELECTIONS),
    /** Set until the user chooses a state. It then follows the sources. */
    hasDefaultState: v.literal(true),
    /** Whose verdict and rule must fit. Without it, any bot's will do. */
    bot: v.string(),
    search: v.string(),
    rule: v.object({ origin: v.string(), text: v.string() }),
    folder: v.string(),
    parameter: v.string(),
    /** A bot that a log shows to have fetched the URL. The next three are about its hits. */
    crawledBy: v.string(),
    got: v.union([keyOf(GOT), v.number()]),
    days: DayRangeSchema,
    coverage: keyOf(COVERAGES),
    /** A source's id. */
    source: v.string(),
    page: keyOf(PAGE_STATE_LABELS),
    result: keyOf(PAGE_RESULTS),
    issue: v.picklist(PAGE_ISSUE_IDS),
    /** That of `issue`. */
    severity: v.picklist(SEVERITIES),
    /** The URLs behind one of the audit's counts, by their `groupKey`s. */
    counted: v.object({ label: v.string(), groups: v.array(v.string()) }),
    google: keyOf(GOOGLE_STATUSES),
    groupBy: keyOf(GROUPINGS),
    /** Without it, those with most weight come first. */
    sort: SortSchema,
    showsSourceColumns: v.literal(true),
  }),
);

export type Sort = v.InferOutput<typeof SortSchema>;
export type Query = v.InferOutput<typeof QuerySchema>;

/** Side by side in the table. */
export const MOST_BOTS = 4;

export const HIGHEST_WEIGHT_FIRST: Sort = { by: 'weight', descending: true };

/** URLs that a count of hits has led to start with those that add most to it. */
export const sortOf = ({ sort, crawledBy, coverage }: Query): Sort =>
  sort ?? (crawledBy && coverage !== 'not-crawled' ? { by: 'hits', descending: true } : HIGHEST_WEIGHT_FIRST);

/** From a tab's address, which anyone can edit. What is no query filters nothing. */
export function readQuery(json: string): Query {
  const read = v.safeParse(v.pipe(v.string(), v.parseJson(), QuerySchema), json);
  return read.success ? read.output : {};
}

/** Only what decides which URLs pass. */
export function filtersOf({ sort: _sort, groupBy: _groupBy, showsSourceColumns: _columns, ...filters }: Query): Query {
  return filters;
}

/** The bot that the filter names, or else the first. */
export function verdictsFor({ verdicts }: Results, bot: string | undefined): Verdicts {
  return verdicts.find((each) => each.bot.name === bot) ?? verdicts[0]!;
}

export const columnKey = (source: string, columnIndex: number): string => `${source}/${columnIndex}`;
