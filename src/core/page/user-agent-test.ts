// What robots.txt tells each bot, beside what the server answers to its user agent.
import type { Bot } from '../bots/bot';
import { pageRulesOf } from '../bots/page-rules';
import { rulesAreKnown } from '../crawl/file-status';
import { type CrawlState, fileOf, judgeFor } from '../crawl/judge';
import { FAILURES, type Snapshot } from '../crawl/snapshot';
import { describeGate, describeOutcome } from '../crawl/verdict-wording';
import { count, formatNumber, listSome } from '../text/format';
import { plainText, type Sentence, say, verbatim } from '../text/sentence';
import { originOf, relativeTo } from '../urls/web-url';
import { evidenceOfEnd, redirectTarget } from './indexing/evidence';
import type { ServedPage } from './indexing/facts';
import { findDirectives, isAddressedNoindex } from './indexing/find-directives';
import { isEmptyShell } from './indexing/page-content';
import { mayForbid } from './indexing/read-tags';
import { MOST_WORDS_OF_MESSAGE } from './indexing/stand-ins';

/** What one user agent was served. */
export interface AgentAnswer {
  page: ServedPage;
  robots: Snapshot;
}

export interface BotAnswers {
  browser: AgentAnswer;
  bots: (AgentAnswer & { bot: Bot })[];
}

/** How a bot's answer differs from a browser's, the worst first. `busy` may say only that we asked too often. */
const TREATMENTS = ['refused', 'other-file', 'noindex', 'redirected', 'less-text', 'file-refused', 'busy'] as const;

export type Treatment = (typeof TREATMENTS)[number];

export interface BotAnswerRow {
  bot: Bot;
  /** By the file that it was served, or else by the browser's. */
  state: CrawlState;
  /** The server's answer for the page, in a word or two. */
  answer: string;
  gotPage: boolean;
  treatments: Treatment[];
  robots: Snapshot;
}

export interface Disagreement {
  treatment: Treatment;
  bots: Bot[];
  sentence: Sentence;
}

export interface BotAnswersReport {
  browserAnswer: string;
  rows: BotAnswerRow[];
  /** Worst first. Bots that were treated alike share one. */
  disagreements: Disagreement[];
  /** What to say where there is no disagreement. */
  summary: string;
}

export const ONLY_A_HINT = 'Only a hint: firewalls know real bots by their IP address.';

function shortAnswer(page: ServedPage): string {
  if (!page.response) return 'No response';
  const { status, isBotCheck } = page.response;
  const end = isBotCheck ? `${status}, bot check` : String(status);
  return redirectTarget(page) ? `${page.hops[0]!.status} → ${end}` : end;
}

const gotPage = ({ response }: ServedPage): boolean =>
  response !== undefined && response.status < 400 && !response.isBotCheck;

/** Comments, which often hold a time, are no difference. */
const recordsOf = ({ outcome }: Snapshot): string =>
  (fileOf(outcome)?.records ?? []).map(({ text }) => text).join('\n');

/** A redirect's query often holds a session or a time. */
const placeOf = ({ url }: ServedPage): string => url.split('?')[0]!;

/** The sentence, given the names of the bots that share it. */
type Note = [Treatment, (names: string) => Sentence];

function pageNote(bot: Bot, { page, robots }: AgentAnswer, browser: AgentAnswer): Note | undefined {
  if (!gotPage(browser.page)) return undefined;
  const { response, failure, requested } = page;
  if (response?.status === 429 || failure === 'timeout') {
    const met = failure ? 'no response in time' : 'HTTP 429';
    return ['busy', (names) => say`Unknown for ${names}: ${met}, perhaps because we asked several times.`];
  }
  if (!gotPage(page)) {
    const refusal = response?.isBotCheck ? 'a bot check' : response?.status;
    const does = refusal ? `the server returns ${refusal}.` : `the request fails. ${FAILURES[failure!]}`;
    return rulesAreKnown(robots) || rulesAreKnown(browser.robots)
      ? ['refused', (names) => say`robots.txt allows ${names}, but ${does}`]
      : ['refused', (names) => say`A browser gets the page, but to ${names} ${does}`];
  }
  if (placeOf(page) !== placeOf(browser.page)) {
    const place = verbatim(relativeTo(originOf(requested), page.url), 100);
    return ['redirected', (names) => say`The server takes ${names} to ${place}, and a browser elsewhere.`];
  }
  const forbids = (served: ServedPage): boolean =>
    findDirectives(evidenceOfEnd(served), pageRulesOf(bot), served.at).some(isAddressedNoindex);
  if (forbids(page) && !forbids(browser.page))
    return ['noindex', (names) => say`The server gives ${names} a noindex that a browser does not get.`];
  const [words, usual] = [page, browser.page].map(({ markup }) => markup?.size?.words);
  if (words === undefined || usual === undefined || !isEmptyShell(words, usual)) return undefined;
  const amounts = `${count(words, 'word')}, and a browser ${formatNumber(usual)}`;
  return ['less-text', (names) => say`The server gives ${names} ${amounts}.`];
}

export const mayBeBotCheck = ({ markup }: ServedPage): boolean =>
  markup?.gist !== undefined && markup.gist.words <= MOST_WORDS_OF_MESSAGE && markup.tags.some(mayForbid);

export const asBotCheck = (page: ServedPage): ServedPage =>
  ({ ...page, response: { ...page.response!, isBotCheck: true } }) as ServedPage;

/** Whether `page` is a bot check that we do not know: short and noindex, where a bot's user agent gets another page. */
export function standsInForBots(page: ServedPage, { browser, bots }: BotAnswers): boolean {
  const titleOf = ({ markup }: ServedPage): string | undefined => markup?.face?.title;
  const isOtherPage = (other: ServedPage): boolean =>
    gotPage(other) && titleOf(other) !== titleOf(browser.page) && other.markup?.tags.some(mayForbid) === false;
  return (
    mayBeBotCheck(browser.page) && titleOf(page) === titleOf(browser.page) && bots.some((bot) => isOtherPage(bot.page))
  );
}

function fileNote(robots: Snapshot, usual: Snapshot): Note | undefined {
  if (!rulesAreKnown(usual)) return undefined;
  if (!rulesAreKnown(robots)) {
    const met = describeOutcome(robots.outcome);
    return ['file-refused', (names) => say`robots.txt is not served to ${names} (${met}), though it is to a browser.`];
  }
  if (recordsOf(robots) === recordsOf(usual)) return undefined;
  return ['other-file', (names) => say`The server gives ${names} another robots.txt than a browser.`];
}

function summaryOf({ browser, bots }: BotAnswers, rows: readonly BotAnswerRow[]): string {
  if (!gotPage(browser.page)) {
    const letIn = bots.filter(({ page }) => gotPage(page)).map(({ bot }) => bot.name);
    const answer = shortAnswer(browser.page).toLowerCase();
    return letIn.length > 0
      ? `The server lets in ${listSome(letIn)}, but not a browser without cookies (${answer}).`
      : `Unknown: a browser without cookies does not get this page either (${answer}).`;
  }
  if (!rulesAreKnown(browser.robots))
    return `Unknown: ${describeGate(browser.robots) ?? `robots.txt fails (${describeOutcome(browser.robots.outcome)}).`}`;
  return rows.some(({ state }) => state === 'allowed')
    ? 'No disagreement: each bot that robots.txt allows got the page.'
    : 'No disagreement: robots.txt allows none of these bots here.';
}

export function judgeBotAnswers(given: BotAnswers): BotAnswersReport {
  const asSeen = <Answer extends AgentAnswer>(answer: Answer): Answer =>
    standsInForBots(answer.page, given) ? { ...answer, page: asBotCheck(answer.page) } : answer;
  const answers = { browser: asSeen(given.browser), bots: given.bots.map(asSeen) };
  const { browser, bots } = answers;
  const found: { bot: Bot; finding: Note }[] = [];
  const rows = bots.map(({ bot, page, robots }): BotAnswerRow => {
    const file = rulesAreKnown(robots) ? robots : browser.robots;
    const state = rulesAreKnown(file) ? judgeFor(file.outcome, bot)(page.requested).state : 'unknown';
    // A firewall that refuses what the file forbids agrees with it.
    const ofPage = state === 'blocked' ? undefined : pageNote(bot, { page, robots }, browser);
    const ofFile = fileNote(robots, browser.robots);
    const isImplied = ofFile?.[0] === 'file-refused' && !gotPage(page);
    const findings = [ofPage, isImplied ? undefined : ofFile].filter((each) => each !== undefined);
    found.push(...findings.map((finding) => ({ bot, finding })));
    const treatments = findings.map(([treatment]) => treatment);
    return { bot, state, robots, answer: shortAnswer(page), gotPage: gotPage(page), treatments };
  });
  const alike = Map.groupBy(found, ({ finding: [, words] }) => plainText(words('')));
  const disagreements = [...alike.values()].map((same): Disagreement => {
    const [treatment, words] = same[0]!.finding;
    const sharing = same.map(({ bot }) => bot);
    const names = sharing.map(({ name }) => name);
    return { treatment, bots: sharing, sentence: words(listSome(names, 4)) };
  });
  return {
    browserAnswer: shortAnswer(browser.page),
    rows,
    disagreements: disagreements.sort((a, b) => TREATMENTS.indexOf(a.treatment) - TREATMENTS.indexOf(b.treatment)),
    summary: summaryOf(answers, rows),
  };
}
