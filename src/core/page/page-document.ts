// Copy report: a page's verdict and issues, short enough for a ticket.
import { botCaveat, botLabel } from '../bots/lookup';
import {
  decidedBy,
  describeOutcome,
  describeUncertainty,
  outcomeCaveat,
  reasonFor,
  stateLabel,
} from '../crawl/verdict-wording';
import { describeSiteBlock } from '../explain/site-block';
import type { FoldedIssue } from '../lint';
import { issuesAndNotes } from '../lint/lint-issue';
import { type Block, bullets, type ClientDocument, paragraph, section } from '../text/document';
import { count, formatUtc } from '../text/format';
import { type Sentence, say, verbatim } from '../text/sentence';
import { robotsUrl } from '../urls/web-url';
import { alternateRows } from './alternate-rows';
import type { JudgedAlternate } from './checks/hreflang';
import { type PageReport, siteBlockOf } from './checks/page-report';
import { type PageRow, ROW_NAMES } from './page-rows';
import { type BotAnswers, judgeBotAnswers, ONLY_A_HINT } from './user-agent-test';

const FILE_ISSUES_LISTED = 3;

export interface PageFacts {
  report: PageReport;
  rows: readonly PageRow[];
  lintIssues: readonly FoldedIssue[];
  alternates?: readonly JudgedAlternate[];
  /** The same URL, judged by the user's copy of the file. The issues are then that copy's. */
  byOwnCopy?: PageReport;
  /** Of Test user agents, where it was run. */
  botAnswers?: BotAnswers;
}

function ruleLine({ crawl, snapshot, bot, selection }: PageReport): Sentence {
  const rule = crawl.verdict?.rule;
  if (!rule) return say`Rule: ${reasonFor(crawl, snapshot.outcome, bot)}`;
  return say`Rule: ${verbatim(rule.text, 500)}, line ${rule.line}, in the ${verbatim(selection!.token!)} group`;
}

function caveats(report: PageReport): Sentence[] {
  const { crawl, bot, snapshot } = report;
  const siteBlock = siteBlockOf(report);
  const aboutBot = botCaveat(bot);
  return [
    siteBlock && describeSiteBlock(siteBlock, bot),
    describeUncertainty(crawl, bot),
    outcomeCaveat(snapshot.outcome, bot),
    aboutBot && `${bot.name}: ${aboutBot}.`,
  ].flatMap((text) => (text ? [[text]] : []));
}

function rowLines({ id, value, issues, reasons, scope }: PageRow): Sentence[] {
  const facts = [
    ...(value ? [scope ? say`${value} (${scope})` : value] : []),
    ...issues.map(({ name, detail, isIntended }) => {
      const title = isIntended ? `${name} (intended)` : name;
      return detail.length > 0 ? say`${title}: ${detail}` : [title];
    }),
  ];
  const why = reasons.flatMap((reason) => say`; ${reason}`);
  return facts.map((fact, at) => say`${ROW_NAMES[id]}: ${fact}${at === facts.length - 1 ? why : []}`);
}

function userAgentLines(answers: BotAnswers): Sentence[] {
  const { disagreements, summary, rows, browserAnswer } = judgeBotAnswers(answers);
  const { requested, at } = answers.browser.page;
  return [
    say`Requested: ${verbatim(requested, requested.length)}, ${formatUtc(at)}`,
    ...(disagreements.length > 0 ? disagreements.map(({ sentence }) => sentence) : [[summary]]),
    say`A browser: ${browserAnswer}`,
    ...rows.map(({ bot, state, answer }) => say`${bot.name}: ${answer}; by robots.txt, ${stateLabel(state, bot)}`),
    [ONLY_A_HINT],
  ];
}

function ownCopyLine({ crawl, snapshot, bot }: PageReport): Sentence {
  const reason = verbatim(decidedBy(crawl, snapshot.outcome, bot), 600);
  return say`By the file as you see it, which crawlers may not get: ${stateLabel(crawl.state, bot)}, ${reason}`;
}

function fileIssues({ lintIssues, report }: PageFacts): Sentence[] {
  const all = issuesAndNotes(lintIssues, report.bot).issues;
  const listed = all.slice(0, FILE_ISSUES_LISTED).map(({ level, line, sentence, repeatLines }) => {
    const more = repeatLines.length > 0 ? ` (and ${count(repeatLines.length, 'more line')})` : '';
    return say`${level}${line ? `, line ${line}` : ''}${more}: ${sentence}`;
  });
  const leftOut = all.length - listed.length;
  return leftOut > 0 ? [...listed, say`and ${count(leftOut, 'more issue')}, not listed here`] : listed;
}

/** All are counted, and those with an issue or a doubt are named. */
function hreflangBlocks({ report, alternates = [] }: PageFacts): Block[] {
  const { title, rows } = alternateRows(alternates, report.url);
  if (rows.every(({ tone }) => tone === 'good')) return [];
  const lines = rows
    .filter(({ tone }) => tone === 'bad' || tone === 'warn')
    .map(({ label, url, words }) => say`${label}: ${words ?? verbatim(url, url.length)}`);
  return section('Hreflang', [paragraph([`${title}.`]), ...bullets(lines)]);
}

export function pageDocument(facts: PageFacts, now: number): ClientDocument {
  const { report, rows, byOwnCopy, botAnswers } = facts;
  const { url, bot, crawl, snapshot } = report;
  const file = verbatim(robotsUrl(snapshot.origin));
  return {
    title: say`robots.txt: ${stateLabel(crawl.state, bot)} for ${botLabel(bot)}`,
    byline: `Checked: ${formatUtc(now)}`,
    blocks: [
      ...bullets([
        say`URL: ${verbatim(url, url.length)}`,
        ruleLine(report),
        ...caveats(report),
        ...rows.flatMap(rowLines),
        ...(byOwnCopy ? [ownCopyLine(byOwnCopy)] : []),
        say`File: ${file}, ${describeOutcome(snapshot.outcome)}, fetched ${formatUtc(snapshot.fetchedAt)}`,
      ]),
      ...hreflangBlocks(facts),
      ...section(byOwnCopy ? 'Issues in that copy' : 'Issues in robots.txt', bullets(fileIssues(facts))),
      ...section('User-agent test', bullets(botAnswers ? userAgentLines(botAnswers) : [])),
    ],
  };
}
