// Compare sites: many sites against named bots.
import type { Bot } from '../bots/bot';
import { botLabel, botNamed, MAJOR_BOTS } from '../bots/lookup';
import { WELL_KNOWN_BOTS } from '../bots/sent-user-agents';
import { authorshipOf } from '../builders/authorship';
import { ACCESS_LABELS, type Access, AI_BOTS, accessOf } from '../compare/bot-access';
import { fileStatus } from '../crawl/file-status';
import { fileOf } from '../crawl/judge';
import { FAILURES, type Snapshot } from '../crawl/snapshot';
import { describeGate } from '../crawl/verdict-wording';
import { preferenceKind, statedPreferences } from '../explain/preferences';
import { namesToken } from '../robots/agents';
import type { RobotsFile } from '../robots/file';
import { bullets, type ClientDocument, preparedBy, type Shade, section } from '../text/document';
import { count, formatUtc, listSome } from '../text/format';
import { type Sentence, say, verbatim } from '../text/sentence';
import { redirectHost } from '../watch/history';
import { siteName } from '../watch/pasted-sites';

export const COMPARED_LIMIT = 100;
const SIGNALS_KEPT = 3;

export interface GridRow {
  origin: string;
  /** For each of the grid's bots. */
  access: Access[];
  platform: string;
  /** The values of its Content-Signal lines. */
  signals: string[];
  /** What came in place of a file, or where the file came from. */
  remark: Sentence;
}

export interface SiteGrid {
  at: number;
  /** The first `shown` fit on a page. The CSV has them all. */
  bots: string[];
  shown: number;
  rows: GridRow[];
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

export function gridRow(snapshot: Snapshot, bots: readonly string[]): GridRow {
  const file = fileStatus(snapshot) === 'file' ? fileOf(snapshot.outcome) : undefined;
  return {
    origin: snapshot.origin,
    access: bots.map((name) => accessOf(snapshot, botNamed(name))),
    platform: file ? [...new Set(authorshipOf(file).builders.map(({ name }) => name))].join(', ') : '',
    signals: file ? signalsIn(file) : [],
    remark: remarkOn(snapshot),
  };
}

export function gridColumns(chosen: Bot): Pick<SiteGrid, 'bots' | 'shown'> {
  const names = (...bots: Bot[]): string[] => [...new Set(bots.map(({ name }) => name))];
  const first = [...MAJOR_BOTS, ...WELL_KNOWN_BOTS, chosen];
  return { bots: names(...first, ...AI_BOTS), shown: names(...first).length };
}

export const gridLabel = (name: string): string => botLabel(botNamed(name));

const SHADES: Record<Access, Shade> = {
  closed: 'bad',
  'partly-open': 'warn',
  open: 'good',
  unproved: 'muted',
  'not-seen': 'muted',
};

const siteOf = ({ origin }: GridRow): Sentence => [verbatim(siteName(origin))];

function summaryOf({ bots, shown, rows }: SiteGrid): Sentence[] {
  const seen = rows.filter(({ access }) => access[0] !== 'not-seen');
  const unseen = rows.length - seen.length;
  const closings = bots
    .slice(0, shown)
    .map((name, at) => ({ name, sites: seen.filter(({ access }) => access[at] === 'closed').length }))
    .filter(({ sites }) => sites > 0)
    .sort((a, b) => b.sites - a.sites)
    .map(({ name, sites }) => `${gridLabel(name)} on ${count(sites, 'site')}`);
  return [
    say`We saw the rules of ${seen.length} of ${count(rows.length, 'site')}.${unseen > 0 ? ' Of the rest we can say nothing.' : ''}`,
    ...(closings.length > 0 ? [say`Blocked by robots.txt: ${closings.join(', ')}.`] : []),
    ...(closings.length === 0 && seen.length > 0
      ? [say`None of those robots.txt files wholly blocks any of these bots.`]
      : []),
  ];
}

const KEY: Sentence[] = [
  say`Allowed: robots.txt lets the bot crawl all that Googlebot may. Most sites block a cart or an admin folder for every bot.`,
  say`Partly blocked: some URLs are blocked for the bot and not for Googlebot, or it is kept to a few paths.`,
  say`Blocked: robots.txt asks it to stay out of the whole site. For Google-Extended, that is an opt-out from AI use.`,
  say`Unknown: robots.txt failed, or was not shown to us.`,
  say`robots.txt is a request, not a lock, and a firewall may refuse a bot that it allows. The platform is told from the file alone.`,
];

export function gridDocument(grid: SiteGrid, author: string): ClientDocument {
  const { at, bots, shown, rows } = grid;
  const cellsOf = (row: GridRow) => [
    { text: siteOf(row) },
    ...row.access.slice(0, shown).map((access) => ({ text: [ACCESS_LABELS[access]], shade: SHADES[access] })),
    { text: [row.platform] },
    { text: row.signals.flatMap((signal, place) => [place > 0 ? '; ' : '', verbatim(signal)]) },
  ];
  const remarks = rows.filter(({ remark }) => remark.length > 0).map((row) => say`${siteOf(row)}: ${row.remark}`);
  return {
    title: say`Which bots may crawl ${count(rows.length, 'site')}`,
    byline: `${preparedBy(author)}Checked on ${formatUtc(at)}, by each site’s robots.txt.`,
    isWide: true,
    blocks: [
      { kind: 'summary', items: summaryOf(grid) },
      {
        kind: 'table',
        head: ['Site', ...bots.slice(0, shown).map(gridLabel), 'Platform', 'Content-Signal'],
        rows: rows.map(cellsOf),
      },
      ...section('Remarks', bullets(remarks)),
      ...section('How to read it', bullets(KEY)),
    ],
  };
}
