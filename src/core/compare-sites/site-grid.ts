// Compare sites: many sites against named bots.
import { type Bot, PURPOSES } from '../bots/bot';
import { botLabel, botNamed, MAJOR_BOTS } from '../bots/lookup';
import { WELL_KNOWN_BOTS } from '../bots/sent-user-agents';
import { authorshipOf } from '../builders/authorship';
import { ACCESS_LABELS, type Access, AI_BOTS, accessOf } from '../compare/bot-access';
import { fileStatus } from '../crawl/file-status';
import { fileOf } from '../crawl/judge';
import { FAILURES, type Snapshot } from '../crawl/snapshot';
import { describeGate } from '../crawl/verdict-wording';
import { preferenceKind, statedPreferences } from '../explain/preferences';
import { describeBasis, type LogRefusals } from '../logs/log-refusals';
import type { RobotsFile } from '../robots/file';
import { namesToken } from '../robots/select-groups';
import { type Block, bullets, byline, type ClientDocument, type Shade, section } from '../text/document';
import { count, formatUtc, listSome } from '../text/format';
import { joinSentences } from '../text/join-sentences';
import { type Sentence, say, verbatim } from '../text/sentence';
import { ownEndOf, redirectHost } from '../watch/history';
import { siteName } from '../watch/pasted-sites';

export const COMPARED_LIMIT = 100;
const SIGNALS_KEPT = 3;

/** `refused`: robots.txt does not block the bot, but the site's own log shows that the server turns it away. */
export type GridResult = Access | 'refused';

export const RESULT_LABELS: Record<GridResult, string> = { ...ACCESS_LABELS, refused: 'Refused' };

export interface GridRow {
  origin: string;
  /** For each of the grid's bots. */
  results: GridResult[];
  /** Set where a result is `refused`. */
  refusals?: LogRefusals;
  platform: string;
  /** The values of its Content-Signal lines. */
  signals: string[];
  /** What came in place of a file, or where the file came from. */
  remark: Sentence;
}

export type RefusalsBySite = ReadonlyMap<string, LogRefusals | undefined>;

export interface SiteGrid {
  /** When the oldest of its files was fetched. */
  at: number;
  /** The first `shown` fit on a page. The CSV has them all. */
  bots: string[];
  shown: number;
  /** The client's comes first. */
  rows: GridRow[];
  /** The origin of the client's site. */
  client?: string;
}

function signalsIn(file: RobotsFile): string[] {
  const signals = statedPreferences(file)
    .filter(({ record, agents }) => preferenceKind(record) === 'content-signal' && agents.length > 0)
    .map(({ record, agents }) =>
      agents.some((agent) => namesToken(agent, '*'))
        ? record.value
        : `${record.value} (for ${listSome(agents.map(({ value }) => value))})`,
    );
  const distinct = [...new Set(signals)];
  const more = distinct.length - SIGNALS_KEPT;
  return [...distinct.slice(0, SIGNALS_KEPT), ...(more > 0 ? [`and ${more} more`] : [])];
}

function remarkOn(snapshot: Snapshot): Sentence {
  const { outcome } = snapshot;
  if (outcome.kind === 'server-error') return say`robots.txt returns ${outcome.status}.`;
  const status = fileStatus(snapshot);
  if (status === 'withheld') return [describeGate(snapshot)!];
  if (outcome.kind === 'unreachable') return [FAILURES[outcome.failure]];
  if (status === 'none') return say`It has no robots.txt, so nothing is blocked.`;
  if (status === 'web-page') return say`A web page comes in place of robots.txt, so nothing is blocked.`;
  const host = redirectHost(snapshot);
  return host ? say`robots.txt redirects to ${verbatim(host)}.` : [];
}

/** A log is kept under the host that serves the site, which may be the www form of the one that was pasted. */
function refusalsOf(snapshot: Snapshot, bySite: RefusalsBySite): LogRefusals | undefined {
  return bySite.get(snapshot.origin) ?? bySite.get(ownEndOf(snapshot) ?? '');
}

export function gridRow(snapshot: Snapshot, bots: readonly string[], refusalsBySite: RefusalsBySite): GridRow {
  const file = fileStatus(snapshot) === 'file' ? fileOf(snapshot.outcome) : undefined;
  const logged = refusalsOf(snapshot, refusalsBySite);
  const results = bots.map((name): GridResult => {
    const access = accessOf(snapshot, botNamed(name));
    return access !== 'closed' && logged?.bots.includes(name) ? 'refused' : access;
  });
  const refused = bots.filter((_, at) => results[at] === 'refused');
  return {
    origin: snapshot.origin,
    results,
    refusals: refused.length > 0 ? { ...logged, bots: refused } : undefined,
    platform: file ? [...new Set(authorshipOf(file).builders.map(({ name }) => name))].join(', ') : '',
    signals: file ? signalsIn(file) : [],
    remark: remarkOn(snapshot),
  };
}

/** Bots of one purpose stand together. */
export function gridColumns(chosen: Bot): Pick<SiteGrid, 'bots' | 'shown'> {
  const order = Object.keys(PURPOSES);
  const byPurpose = (bots: readonly Bot[]): string[] =>
    bots.toSorted((a, b) => order.indexOf(a.purpose) - order.indexOf(b.purpose)).map(({ name }) => name);
  const first = new Set(byPurpose([...MAJOR_BOTS, ...WELL_KNOWN_BOTS, chosen]));
  return { bots: [...new Set([...first, ...byPurpose(AI_BOTS)])], shown: first.size };
}

export const purposeOf = (name: string): string => PURPOSES[botNamed(name).purpose];

export const gridLabel = (name: string): string => botLabel(botNamed(name));

export const RESULT_SHADES: Record<GridResult, Shade> = {
  refused: 'bad',
  closed: 'bad',
  'partly-open': 'warn',
  open: 'good',
  unproved: 'muted',
  'not-seen': 'muted',
};

/** What its log shows, and what is odd about its robots.txt. */
export function remarksOn({ refusals, remark }: GridRow): Sentence {
  const refused =
    refusals && say`Refused by the server: ${refusals.bots.map(gridLabel).join(', ')}, ${describeBasis(refusals)}.`;
  return joinSentences([refused, remark], ' ');
}

const siteOf = ({ origin }: GridRow): Sentence => [verbatim(siteName(origin))];

export function gridRemarks({ rows }: SiteGrid): Sentence[] {
  return rows.filter((row) => remarksOn(row).length > 0).map((row) => say`${siteOf(row)}: ${remarksOn(row)}`);
}

const isSeen = ({ results }: GridRow): boolean => !results.includes('not-seen');

/** "GPTBot on 3 sites, ClaudeBot on 1 site", for the bots that are shown. */
function tally({ bots, shown, rows }: SiteGrid, wanted: GridResult): string {
  return bots
    .slice(0, shown)
    .map((name, at) => ({ name, sites: rows.filter(({ results }) => results[at] === wanted).length }))
    .filter(({ sites }) => sites > 0)
    .sort((a, b) => b.sites - a.sites)
    .map(({ name, sites }) => `${gridLabel(name)} on ${count(sites, 'site')}`)
    .join(', ');
}

/** Each bot that the client's site blocks, with how many of the others do too. */
function clientSummary({ bots, shown, rows, client }: SiteGrid): Sentence[] {
  const own = rows.find(({ origin }) => origin === client);
  if (!own || !isSeen(own)) return [];
  const others = rows.filter((row) => row !== own && isSeen(row));
  const blocked = bots.slice(0, shown).flatMap((name, at) => {
    if (own.results[at] !== 'closed') return [];
    const alike = others.filter(({ results }) => results[at] === 'closed').length;
    return gridLabel(name) + (others.length > 0 ? ` (like ${alike} of ${count(others.length, 'other')})` : '');
  });
  return [say`The robots.txt of ${siteOf(own)} wholly blocks ${blocked.join(', ') || 'none of these bots'}.`];
}

export function gridSummary(grid: SiteGrid): Sentence[] {
  const { rows } = grid;
  const seen = rows.filter(isSeen).length;
  const blocked = tally(grid, 'closed');
  const refused = tally(grid, 'refused');
  return [
    ...clientSummary(grid),
    say`We saw the rules of ${seen} of ${count(rows.length, 'site')}.${seen < rows.length ? ' Those of the rest are unknown.' : ''}`,
    ...(blocked ? [say`Blocked by robots.txt: ${blocked}.`] : []),
    ...(!blocked && seen > 0 ? [say`None of those robots.txt files wholly blocks any of these bots.`] : []),
    ...(refused ? [say`Refused by the server, as the site’s own log shows: ${refused}.`] : []),
  ];
}

const RESULT_MEANINGS: Record<Exclude<GridResult, 'unproved'>, string> = {
  open: 'the bot may crawl all that Googlebot and unnamed bots may. What is blocked for them all, such as a cart, is not counted.',
  'partly-open': 'it is kept out of URLs that Googlebot or unnamed bots may crawl, or it is kept to a few paths.',
  closed: 'robots.txt asks it to stay out of the whole site. For Google-Extended, that is an opt-out from AI use.',
  refused: 'robots.txt does not block the bot, but the site’s own log shows that the server turns it away.',
  'not-seen': 'robots.txt failed, or was not shown to us.',
};

export const meaningOf = (result: GridResult): string =>
  `${RESULT_LABELS[result]}${result === 'unproved' ? '' : `: ${RESULT_MEANINGS[result]}`}`;

export const GRID_KEY: Sentence[] = [
  ...Object.keys(RESULT_MEANINGS).map((result) => [meaningOf(result as GridResult)]),
  say`robots.txt is a request, not a lock. Without a site’s log, we cannot see whether a firewall refuses a bot that it allows. The platform is told from the file alone.`,
];

/** They have a table of their own, so that the grid fits a page even with long domains. */
function platformTable(rows: readonly GridRow[]): Block[] {
  const cells = rows
    .filter(({ platform, signals }) => platform || signals.length > 0)
    .map((row) => [
      { text: siteOf(row) },
      { text: [row.platform] },
      {
        text: joinSentences(
          row.signals.map((signal) => [verbatim(signal)]),
          '; ',
        ),
      },
    ]);
  return cells.length > 0 ? [{ kind: 'table', head: ['Site', 'Platform', 'Content-Signal'], rows: cells }] : [];
}

export function gridDocument(grid: SiteGrid, author: string): ClientDocument {
  const { at, shown, rows, client } = grid;
  const bots = grid.bots.slice(0, shown);
  const cellsOf = (row: GridRow) => [
    { text: say`${siteOf(row)}${row.origin === client ? ' (client)' : ''}` },
    ...row.results.slice(0, shown).map((result) => ({ text: [RESULT_LABELS[result]], shade: RESULT_SHADES[result] })),
  ];
  return {
    kind: 'Comparison of sites',
    title: say`Which bots may crawl ${count(rows.length, 'site')}`,
    byline: byline(author, formatUtc(at), 'by each site’s robots.txt'),
    isWide: true,
    blocks: [
      { kind: 'summary', items: gridSummary(grid) },
      {
        kind: 'table',
        head: ['Site', ...bots.map(gridLabel)],
        groups: [undefined, ...bots.map(purposeOf)],
        rows: rows.map(cellsOf),
      },
      ...section('Remarks', bullets(gridRemarks(grid))),
      ...section('Platforms and signals', platformTable(rows)),
      ...section('How to read it', bullets(GRID_KEY)),
    ],
  };
}
