import { hideCredentials } from '../urls/web-url';
import type { Block, ClientDocument } from './document';
import type { Sentence } from './sentence';
import { revealHidden } from './site-text';

/** Any text as a code span, in which nothing is markup, a link or a mention. */
function markdownCode(text: string): string {
  const longestRun = Math.max(0, ...(text.match(/`+/g) ?? []).map((run) => run.length));
  const fence = '`'.repeat(longestRun + 1);
  const padding = longestRun > 0 ? ' ' : '';
  return fence + padding + revealHidden(hideCredentials(text)) + padding + fence;
}

/** A site's words become code, and ours cannot start any markup. */
function markdownSentence(sentence: Sentence): string {
  const parts = sentence.filter((part) => part !== '');
  return parts
    .map((part, at) => {
      if (typeof part === 'string') return revealHidden(part).replace(/[\\`*_[\]<>&~|@]/g, '\\$&');
      // Two code spans that touch would read as one longer fence.
      return (typeof parts[at - 1] === 'object' ? ' ' : '') + markdownCode(part.text || ' ');
    })
    .join('');
}

/** A bar parts cells even inside a code span, and readers differ on escaping it there. So it is spelt as in a URL. */
const inCell = (text: Sentence): string =>
  markdownSentence(
    text.map((part) => (typeof part === 'string' ? part : { ...part, text: part.text.replaceAll('|', '%7C') })),
  );

/** At the start of a line, these would begin a heading, a list or a rule. */
const asLine = (text: Sentence): string =>
  markdownSentence(text)
    .replace(/^[#+=-]/, '\\$&')
    .replace(/^(\d+)([.)]\s)/, '$1\\$2');

const tableRow = (cells: readonly string[]): string => `| ${cells.join(' | ')} |`;

/** The fence is longer than any run of backticks in the text, so no line of it can close the block. */
function fenced(text: string, language: string): string {
  const longestRun = (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = '`'.repeat(longestRun + 1);
  const lineEnd = text.endsWith('\n') ? '' : '\n';
  return `${fence}${language}\n${text}${lineEnd}${fence}`;
}

function written(block: Block): string {
  switch (block.kind) {
    case 'heading':
      return `## ${markdownSentence([block.text])}`;
    case 'subheading':
      return `### ${markdownSentence(block.text)}`;
    case 'paragraph':
      return block.lead ? `**${block.lead}** ${markdownSentence(block.text)}` : asLine(block.text);
    case 'summary':
    case 'list':
      return block.items.map((item) => `- ${asLine(item)}`).join('\n');
    case 'code':
      if (block.language) return fenced(block.text, block.language);
      // An indented block has no fence that a site's text could close.
      return block.text
        .split('\n')
        .map((line) => `    ${revealHidden(line)}`)
        .join('\n');
    case 'table':
      return [
        block.head.map((name, at) => inCell([block.groups?.[at] ? `${block.groups[at]}: ${name}` : name])),
        block.head.map(() => '---'),
        ...block.rows.map((row) => row.map(({ text }) => inCell(text))),
      ]
        .map(tableRow)
        .join('\n');
    case 'entry':
      return [
        `### ${markdownSentence(block.title)} (${[block.severity, block.remark ?? []].flat().join(', ')})`,
        ...block.blocks.map(written),
      ].join('\n\n');
  }
}

export function documentMarkdown({ kind, title, byline, front = [], blocks }: ClientDocument): string {
  const head = [
    `# ${kind ? `${kind}: ` : ''}${markdownSentence(title)}`,
    ...(byline ? [markdownSentence([byline])] : []),
  ];
  return `${[...head, ...[...front, ...blocks].map(written)].join('\n\n')}\n`;
}
