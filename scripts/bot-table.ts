import type { Bot, Evidence, Purpose } from '../src/core/bots/bot';
import { PURPOSES, serves } from '../src/core/bots/bot';
import { BOTS } from '../src/core/bots/table';

const hedged = (text: string, evidence: Evidence): string =>
  evidence === 'documented' ? text : `${text} (${evidence})`;

const OBEDIENCE = { yes: 'yes', 'not-always': 'not always', control: 'control token' };

function row({
  name,
  operator,
  tokens,
  chainEvidence,
  obeys,
  honoursDelay,
  longestDelay,
  dialect,
  note,
  source,
}: Bot): string {
  const fallback =
    tokens.length === 0
      ? 'reads no group'
      : tokens
          .filter((token) => token !== name)
          .map((token) => `\`${token}\``)
          .join(', ') || 'none';
  const notes = [note, longestDelay && `Reported to wait ${longestDelay} s at most.`];
  const cells = [
    `\`${name}\``,
    operator,
    dialect.name,
    hedged(fallback, chainEvidence),
    obeys ? hedged(OBEDIENCE[obeys.value], obeys.evidence) : 'unknown',
    honoursDelay ? hedged(honoursDelay.value ? 'yes' : 'no', honoursDelay.evidence) : 'unknown',
    notes.filter(Boolean).join(' '),
    source,
  ];
  return `| ${cells.join(' | ')} |`;
}

export function botTable(): string {
  const sections = (Object.entries(PURPOSES) as [Purpose, string][]).map(([purpose, title]) =>
    [
      `## ${title}`,
      '',
      '| Token | Operator | Dialect | Falls back to | Obeys | Crawl-delay | Notes | Source |',
      '|---|---|---|---|---|---|---|---|',
      ...BOTS.filter((bot) => serves(bot, purpose)).map(row),
    ].join('\n'),
  );
  return `# Bots

\`npm run docs\` writes this page from \`src/core/bots/table.ts\`. The facts are as of January 2027.

A bot follows the first token in its chain that has a group, and no other. A control token fetches nothing: it says how
content may be used. Unmarked facts are documented by the operator. *Quoted* ones are its words, seen only elsewhere. *Reported* ones come from third parties, and the source
is then the page that they report on. *Assumed* is the default of RFC 9309. *Unverified* has no good source.
[Verdicts](verdicts.md) says how the dialects differ. A Yandex bot that is not listed reads its own token, then \`Yandex\`,
then \`*\`. [Logs](logs.md#verify-bots) says whose addresses can be verified.

${sections.join('\n\n')}
`;
}
