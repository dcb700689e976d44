import { markdownCode, markdownSentence } from '../text/markdown';
import type { Sentence } from '../text/sentence';
import { revealHidden } from '../text/site-text';
import type { Audit } from './audit';
import { HARM_LABELS } from './audit';
import type { AuditFinding } from './facts';

const bullets = (sentences: readonly Sentence[]): string =>
  sentences.map((sentence) => `- ${markdownSentence(sentence)}`).join('\n');

function findingBlocks({ harm, title, evidence, fix, lines }: AuditFinding, at: number): string[] {
  return [
    `### ${at + 1}. ${HARM_LABELS[harm]}: ${markdownSentence(title)}`,
    bullets(evidence),
    `**Fix:** ${markdownSentence(fix)}`,
    // An indented block has no fence that a site's text could close.
    ...(lines
      ? [
          lines
            .split('\n')
            .map((line) => `    ${revealHidden(line)}`)
            .join('\n'),
        ]
      : []),
  ];
}

export function auditMarkdown({ origin, byline, summary, findings, aiStance, passed, unchecked }: Audit): string {
  const section = (title: string, blocks: string[]): string[] =>
    blocks.some(Boolean) ? [`## ${title}`, ...blocks] : [];
  const blocks = [
    `# Crawl audit of ${markdownCode(origin)}`,
    markdownSentence([byline]),
    bullets(summary),
    ...section('Findings', findings.flatMap(findingBlocks)),
    ...section('AI bots', [markdownSentence([aiStance ?? ''])]),
    ...section('Passed', [bullets(passed)]),
    ...section('Not checked', [bullets(unchecked)]),
  ];
  return `${blocks.join('\n\n')}\n`;
}
