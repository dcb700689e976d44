// The checked pages of a list, as one bot sees them.
import type { Snapshots } from '../crawl/judge-url';
import type { Snapshot } from '../crawl/snapshot';
import type { Impact } from '../explain/rule-impact';
import { getOrInsertComputed } from '../get-or-insert';
import { HOST_LIMIT } from '../input-limits';
import type { ServedPage } from '../page/indexing/facts';
import { originsOnTheWay, PAGE_VERDICTS, type PageVerdict } from '../page/page-check';
import { type Control, inSlices } from '../task';
import { formatNumber } from '../text/format';
import { CLICKS_UNIT } from '../text/visit-units';
import { whyItMayAct } from '../urls/may-act';
import { decisionAt, type Verdicts } from './judge-list';
import type { Listing, Part } from './listing';
import { type Advice, ALL_ADVICE, adviceFor, type Urgency, type UrlFacts, urgencyOf } from './page-advice';
import { answerFor, type NoAnswer, type PageAnswer } from './page-answer';
import type { Results } from './results';
import { chooseWeight } from './weights';

/** By the URL that was requested. */
export type ServedPages = ReadonlyMap<string, ServedPage>;

export interface PageOutcome {
  answer?: PageAnswer;
  advice: Advice;
}

/** Results, with an outcome at the place of each URL that was checked, or that Search Console lists. */
export interface CheckedResults extends Results {
  pages?: ReadonlyMap<number, PageOutcome>;
}

export interface PageFindings {
  bot: string;
  checked: number;
  /** When the first and the last of them were requested. */
  period?: [from: number, to: number];
  /** Only those that occur, the worst first. */
  verdicts: [PageVerdict, Impact][];
  advice: [Advice, Impact][];
  /** The origins outside the list that redirects lead to, each with the one that led there. */
  otherOrigins: Map<string, string>;
}

export function pageStateAt({ pages, list }: CheckedResults, place: number): PageVerdict | NoAnswer {
  return pages?.get(place)?.answer?.verdict ?? (whyItMayAct(list.urls[place]!) ? 'skipped' : 'unchecked');
}

interface Known {
  bot: string;
  origins: Map<string, string>;
  files: (Snapshot | undefined)[];
  answer: PageAnswer;
}

/** A run judges its pages again every second, and only the new ones need the work. */
const knownByPage = new WeakMap<ServedPage, Known>();

function knownOf(served: ServedPage, origin: string, snapshots: Snapshots, { bot }: Verdicts): Known {
  const last = knownByPage.get(served);
  const origins = last?.origins ?? originsOnTheWay(served, origin);
  const files = [...origins.keys()].map((each) => snapshots.get(each));
  if (last?.bot === bot.name && last.files.every((file, at) => file === files[at])) return last;
  const known = { bot: bot.name, origins, files, answer: answerFor(served, snapshots, bot) };
  knownByPage.set(served, known);
  return known;
}

const clicksByParts = new WeakMap<Part[], ArrayLike<number>>();

/** Advice goes by clicks, whatever the table is weighed by. */
function clicksOf(listing: Listing, bot: string): ArrayLike<number> {
  return getOrInsertComputed(clicksByParts, listing.parts, () => {
    const { weight } = chooseWeight(listing, undefined);
    return weight?.unit === CLICKS_UNIT ? weight.valuesFor(bot) : [];
  });
}

const issueOf = ({ content }: Part): UrlFacts['issue'] => (content.kind === 'table' ? content.report.issue : undefined);

function submits({ content, firstRow }: Part, place: number): boolean {
  return content.kind === 'sitemaps' && firstRow[place] !== -1 && !content.sitemaps.alternateFor[firstRow[place]!];
}

function placesToJudge({ list, parts }: Listing, served: ServedPages): number[] {
  const checked = [...served.keys()].flatMap((url) => list.placeOf(url) ?? []);
  return [...new Set([...checked, ...parts.filter(issueOf).flatMap(({ places }) => Array.from(places))])];
}

function tally<Key>(amounts: Map<Key, Impact>, key: Key, weight: number): void {
  const amount = getOrInsertComputed(amounts, key, () => ({ urls: 0, weight: 0 }));
  amount.urls++;
  amount.weight += weight;
}

const mostPressingFirst = ([a, ofA]: [Advice, Impact], [b, ofB]: [Advice, Impact]): number =>
  urgencyOf(a) === urgencyOf(b) ? ofB.weight - ofA.weight : ALL_ADVICE.indexOf(a) - ALL_ADVICE.indexOf(b);

export async function judgePages(
  results: Results,
  verdicts: Verdicts,
  served: ServedPages,
  snapshots: Snapshots,
  control: Control,
): Promise<{ pages: Map<number, PageOutcome>; findings: PageFindings }> {
  const { list, parts } = results;
  const { bot } = verdicts;
  const places = placesToJudge(results, served);
  const weights = results.weight?.valuesFor(bot.name);
  const listed = new Set(list.hosts.map(({ origin }) => origin));
  const pages = new Map<number, PageOutcome>();
  const [byVerdict, byAdvice] = [new Map<PageVerdict, Impact>(), new Map<Advice, Impact>()];
  const otherOrigins = new Map<string, string>();
  let [checked, from, to] = [0, Number.POSITIVE_INFINITY, 0];

  await inSlices(places.length, control, (at) => {
    const place = places[at]!;
    const { origin, state, isIntended } = decisionAt(verdicts, place);
    const page = served.get(list.urls[place]!);
    const { answer, origins } = (page && knownOf(page, origin, snapshots, verdicts)) ?? {};
    const advice = adviceFor(
      {
        state,
        isIntended,
        answer,
        hasClicks: (clicksOf(results, bot.name)[place] ?? 0) > 0,
        isInSitemap: parts.some((part) => submits(part, place)),
        issue: parts.map((part) => part.firstRow[place] !== -1 && issueOf(part)).findLast(Boolean) || undefined,
      },
      bot,
    );
    if (!advice) return;
    const weight = weights ? weights[place]! : 1;
    pages.set(place, { answer, advice });
    tally(byAdvice, advice, weight);
    if (!answer) return;
    tally(byVerdict, answer.verdict, weight);
    [checked, from, to] = [checked + 1, Math.min(from, answer.checkedAt), Math.max(to, answer.checkedAt)];
    for (const [other, initiator] of origins!)
      if (!listed.has(other) && !otherOrigins.has(other) && otherOrigins.size < HOST_LIMIT)
        otherOrigins.set(other, initiator);
  });

  const findings: PageFindings = {
    bot: bot.name,
    checked,
    period: checked > 0 ? [from, to] : undefined,
    verdicts: [...byVerdict].sort(([a], [b]) => PAGE_VERDICTS.indexOf(a) - PAGE_VERDICTS.indexOf(b)),
    advice: [...byAdvice].sort(mostPressingFirst),
    otherOrigins,
  };
  return { pages, findings };
}

/** "15 to fix · 3 to look at" */
export function describeNeeds({ advice }: PageFindings): string {
  const urlsOf = (urgency: Urgency): number =>
    advice.reduce((sum, [each, { urls }]) => sum + (urgencyOf(each) === urgency ? urls : 0), 0);
  const toLookAt = urlsOf('look');
  return `${formatNumber(urlsOf('fix'))} to fix${toLookAt > 0 ? ` · ${formatNumber(toLookAt)} to look at` : ''}`;
}
