import { botCaveat, botLabel } from '../bots/lookup';
import { pageRulesOf } from '../bots/page-rules';
import { describeUncertainty } from '../crawl/uncertainty-wording';
import { decidedBy, describeOutcome, outcomeCaveat, reasonFor, stateLabel } from '../crawl/verdict-wording';
import { describeClosure } from '../explain/site-closure';
import type { Finding } from '../lint';
import { faultsAndNotes } from '../lint/for-bot';
import { count, formatUtc } from '../text/format';
import { markdownCode, markdownSentence } from '../text/markdown';
import { say } from '../text/sentence';
import { shorten } from '../text/site-text';
import { robotsUrl } from '../urls/web-url';
import type { Alert } from './alerts';
import { describeIndexing, openPageAnswer } from './indexing-answer';
import { closureOf, type PageReport } from './page-report';

const TOP_FAULTS = 3;

const prose = (ownWords: string): string => markdownSentence([ownWords]);

function ownCopyLine({ crawl, snapshot, bot }: PageReport): string {
  const reason = markdownCode(decidedBy(crawl, snapshot.outcome, bot));
  return `- By the file as you see it, which crawlers may not get: ${stateLabel(crawl.state, bot)}, ${reason}`;
}

/** A short summary for a ticket. */
export function markdownReport(
  report: PageReport,
  alerts: readonly Alert[],
  findings: readonly Finding[],
  now: number,
  /** The same URL, judged by the user's copy of the file. The findings are then that copy's. */
  asUserSeesIt?: PageReport,
): string {
  const { url, bot, crawl, snapshot, selection } = report;
  const closure = closureOf(report);
  const { outcome } = snapshot;
  const rule = crawl.verdict?.rule;
  const answer = openPageAnswer(report);
  const indexing = answer && describeIndexing(answer, report);
  const indexingText = indexing
    ? markdownSentence(say`${indexing.headline}: ${indexing.reason}`)
    : 'not checked, since the page was not opened';
  const aboutBot = botCaveat(bot);
  const all = faultsAndNotes(findings, bot).faults;
  const leftOut = all.length - TOP_FAULTS;
  const caveat = outcomeCaveat(outcome, bot);
  const faults = all.slice(0, TOP_FAULTS).map(({ severity, line, sentence, repeatLines }) => {
    const more = repeatLines.length > 0 ? ` (and ${count(repeatLines.length, 'more line')})` : '';
    return `  - ${severity}${line ? `, line ${line}` : ''}${more}: ${markdownSentence(sentence)}`;
  });
  const lines = [
    `**robots.txt: ${stateLabel(crawl.state, bot)}** for ${prose(botLabel(bot))}`,
    '',
    `- URL: ${markdownCode(url)}`,
    rule
      ? `- Rule: ${markdownCode(shorten(rule.text, 500))}, line ${rule.line}, in the ${markdownCode(selection!.token!)} group`
      : `- Rule: ${prose(reasonFor(crawl, outcome, bot))}`,
    ...[
      closure && describeClosure(closure, bot),
      describeUncertainty(crawl, bot),
      caveat,
      aboutBot && `${bot.name}: ${aboutBot}.`,
    ].flatMap((text) => (text ? `- ${prose(text)}` : [])),
    ...(answer || pageRulesOf(bot).buildsIndex ? [`- Indexing: ${indexingText}`] : []),
    ...alerts.filter(({ topic }) => topic === 'page').map(({ sentence }) => `- ${markdownSentence(sentence)}`),
    ...(asUserSeesIt ? [ownCopyLine(asUserSeesIt)] : []),
    ...(faults.length > 0 ? [asUserSeesIt ? '- Faults in that copy:' : '- Faults:', ...faults] : []),
    ...(leftOut > 0 ? [`  - and ${count(leftOut, 'more fault')}, not listed here`] : []),
    `- File: ${markdownCode(robotsUrl(snapshot.origin))}, ${describeOutcome(outcome)}, fetched ${formatUtc(snapshot.fetchedAt)}`,
    `- Checked: ${formatUtc(now)}`,
  ];
  return `${lines.join('\n')}\n`;
}
