import type { Bot, Evidence, Purpose } from '../src/core/bots/bot';
import { PURPOSES, serves } from '../src/core/bots/bot';
import { BOTS } from '../src/core/bots/table';

const hedged = (text: string, evidence: Evidence): string =>
  evidence === 'documented' ? text : `${text} (${evidence})`;

const OBEDIENCE = { yes: 'yes', 'not-always': 'not always', control: 'control token' };

const SOURCES = [...new Set(BOTS.map(({ source }) => source))];

function fallbackOf({ name, tokens, chainEvidence }: Bot): string {
  if (tokens.length === 0) return hedged('reads no group', chainEvidence);
  const others = tokens.filter((token) => token !== name).map((token) => `\`${token}\``);
  return others.join() === '`*`' && chainEvidence === 'assumed'
    ? ''
    : hedged(others.join(', ') || 'none', chainEvidence);
}

function row(bot: Bot): string {
  const { name, operator, obeys, honoursDelay, longestDelay, note, source } = bot;
  const notes = [
    note,
    honoursDelay && `Crawl-delay: ${hedged(honoursDelay.value ? 'yes' : 'no', honoursDelay.evidence)}.`,
    longestDelay && `Reported to wait ${longestDelay} s at most.`,
  ];
  const cells = [
    `\`${name}\``,
    `${operator} [${SOURCES.indexOf(source) + 1}]`,
    fallbackOf(bot),
    obeys ? hedged(OBEDIENCE[obeys.value], obeys.evidence) : 'unknown',
    notes.filter(Boolean).join(' '),
  ];
  return `| ${cells.join(' | ')} |`;
}

export function botTable(): string {
  const sections = (Object.entries(PURPOSES) as [Purpose, string][]).map(([purpose, title]) =>
    [
      `## ${title}`,
      '',
      '| Token | Operator [source] | Falls back to | Obeys | Notes |',
      '|---|---|---|---|---|',
      ...BOTS.filter((bot) => serves(bot, purpose)).map(row),
    ].join('\n'),
  );
  return `# Bots

\`npm run docs\` writes this page from \`src/core/bots/table.ts\`. The facts are as of January 2027.

A bot with no group of its own follows the first fallback that has one. Where the cell is empty we assume \`*\`, as RFC 9309 says. A
control token fetches nothing: it says how content may be used. An unlisted Yandex bot falls back to \`Yandex\`, then \`*\`. Where
Crawl-delay is not mentioned, its support is unknown. [Verdicts](verdicts.md) says how operators differ in reading the file.

Unmarked facts are documented by the operator. *Quoted* ones are its words, seen only elsewhere. *Reported* ones come from third
parties, and the source is then the page that they report on. *Unverified* has no good source.

${sections.join('\n\n')}

## Sources

${SOURCES.map((source, at) => `${at + 1}. ${source}`).join('\n')}
`;
}
