import type { Block, ClientDocument } from './document';
import { markdownSentence } from './markdown';
import type { Sentence } from './sentence';
import { revealHidden } from './site-text';

/** A bar parts cells even inside a code span, and readers differ on escaping it there. So it is spelt as in a URL. */
const inCell = (text: Sentence): string =>
  markdownSentence(
    text.map((part) => (typeof part === 'string' ? part : { ...part, text: part.text.replaceAll('|', '%7C') })),
  );

const tableRow = (cells: readonly string[]): string => `| ${cells.join(' | ')} |`;

function written(block: Block): string {
  switch (block.kind) {
    case 'heading':
      return `## ${markdownSentence([block.text])}`;
    case 'subheading':
      return `### ${markdownSentence(block.text)}`;
    case 'paragraph':
      return `${block.lead ? `**${block.lead}** ` : ''}${markdownSentence(block.text)}`;
    case 'summary':
    case 'list':
      return block.items.map((item) => `- ${markdownSentence(item)}`).join('\n');
    case 'code':
      // An indented block has no fence that a site's text could close.
      return block.text
        .split('\n')
        .map((line) => `    ${revealHidden(line)}`)
        .join('\n');
    case 'table':
      return [
        block.head.map((name) => inCell([name])),
        block.head.map(() => '---'),
        ...block.rows.map((row) => row.map(({ text }) => inCell(text))),
      ]
        .map(tableRow)
        .join('\n');
    case 'entry':
      return [`### ${block.label}: ${markdownSentence(block.title)}`, ...block.blocks.map(written)].join('\n\n');
  }
}

export function documentMarkdown({ title, byline, blocks }: ClientDocument): string {
  return `${[`# ${markdownSentence(title)}`, markdownSentence([byline]), ...blocks.map(written)].join('\n\n')}\n`;
}
