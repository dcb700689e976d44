import { botLabel } from '../bots/lookup';
import type { Finding } from '../robots/lint';
import { count, revealHidden, shorten } from '../text';
import { hideCredentials, robotsUrl } from '../urls/web-url';
import { type Alert, describeClosure, describeIndexing, type PageReport } from './page-report';
import { describeOutcome, outcomeCaveat, reasonFor, stateLabel } from './wording';

const TOP_FINDINGS = 3;

function code(text: string): string {
  const longestRun = Math.max(0, ...(text.match(/`+/g) ?? []).map((run) => run.length));
  const fence = '`'.repeat(longestRun + 1);
  const padding = longestRun > 0 ? ' ' : '';
  return fence + padding + revealHidden(hideCredentials(text)) + padding + fence;
}

/** Our sentences quote the site. Its words and addresses become code, and the rest cannot start any markup. */
function prose(text: string): string {
  return (
    text
      .split(/(“[^”]+”|(?:https?:\/\/|www\.)\S+)/)
      .map((part, at) =>
        at % 2 ? code(part.replace(/^“|”$/g, '')) : revealHidden(part).replace(/[\\`*_[\]<>&~|@]/g, '\\$&'),
      )
      // Two code spans that touch would read as one longer fence.
      .map((part) => part || ' ')
      .join('')
      .trim()
  );
}

/** A short summary for a ticket. */
export function markdownReport(
  report: PageReport,
  alerts: readonly Alert[],
  findings: readonly Finding[],
  now: number,
): string {
  const { url, bot, crawl, snapshot, closure, selection } = report;
  const { outcome } = snapshot;
  const rule = crawl.verdict?.rule;
  const indexing = describeIndexing(report);
  const caveat = outcomeCaveat(outcome);
  const utc = (time: number): string => `${new Date(time).toISOString().slice(0, 16).replace('T', ' ')} UTC`;
  const faults = findings.slice(0, TOP_FINDINGS).map(({ severity, line, message, repeats }) => {
    const more = repeats.length > 0 ? ` (and ${count(repeats.length, 'more line')})` : '';
    return `  - ${severity}${line ? `, line ${line}` : ''}${more}: ${prose(message)}`;
  });
  const lines = [
    `**robots.txt: ${stateLabel(crawl.state, bot)}** for ${prose(botLabel(bot))}`,
    '',
    `- URL: ${code(url)}`,
    rule
      ? `- Rule: ${code(shorten(rule.text, 500))}, line ${rule.line}, in the ${code(selection!.token!)} group`
      : `- Rule: ${prose(reasonFor(crawl, outcome, bot))}`,
    ...[closure && describeClosure(closure, bot), caveat].flatMap((text) => (text ? `- ${prose(text)}` : [])),
    `- Indexing: ${indexing ? prose(`${indexing.headline}: ${indexing.reason}`) : 'not checked, since the page was not opened'}`,
    ...alerts.filter(({ topic }) => topic === 'page').map(({ text }) => `- ${prose(text)}`),
    ...(faults.length > 0 ? ['- Findings:', ...faults] : []),
    `- File: ${code(robotsUrl(snapshot.origin))}, ${describeOutcome(outcome)}, fetched ${utc(snapshot.fetchedAt)}`,
    `- Checked: ${utc(now)}`,
  ];
  return `${lines.join('\n')}\n`;
}
