// A draft as Shopify's robots.txt.liquid. Where they can, its own rules come from its objects, to stay up to date.
import { authorshipOf } from '../../builders/authorship';
import { editableText, exactText } from '../../robots/exact-text';
import type { RobotsFile, RobotsRecord } from '../../robots/file';
import { parseRobotsText } from '../../robots/parse';
import { nameOfField } from '../../robots/write-lines';
import type { Task } from '../../task';
import { type Block, blocksOf, isSameFile, lineOf, sitemapLines, textOfBlocks } from './blocks';

/** One of Shopify's groups, and what the draft makes of it. */
interface DefaultGroup {
  token: string;
  drafted: Block;
  kept: RobotsRecord[];
  removed: RobotsRecord[];
  added: RobotsRecord[];
}

/** Text that Liquid prints as it stands. */
const literal = (text: string): string => text.replace(/\{(?=[{%])/g, "{{ '{' }}");

/** Liquid's strings have no escapes. */
const canBeCompared = (value: string): boolean => !/['{}\\]/.test(value);

function onlyBlockFor(blocks: readonly Block[], token: string): Block | undefined {
  const [first, second] = blocks.filter(({ agents }) => agents.some((agent) => agent.toLowerCase() === token));
  return !second && first?.agents.length === 1 ? first : undefined;
}

function defaultGroups(live: RobotsFile, liveBlocks: Block[], draftBlocks: Block[]): DefaultGroup[] {
  const { platform, authorOf } = authorshipOf(live);
  const groups = ['*', ...(platform?.agents ?? [])].flatMap((token) => {
    const served = onlyBlockFor(liveBlocks, token);
    const drafted = onlyBlockFor(draftBlocks, token);
    if (!served || !drafted) return [];
    const wanted = new Set(drafted.records.map(lineOf));
    const stock = new Set(served.records.filter(({ line }) => authorOf(line)?.kind === 'stock').map(lineOf));
    const kept = served.records.filter((record) => wanted.has(lineOf(record)) && stock.has(lineOf(record)));
    const removed = served.records.filter((record) => !wanted.has(lineOf(record)));
    const added = drafted.records.filter((record) => !stock.has(lineOf(record)));
    const group = { token: served.agents[0]!, drafted, kept, removed, added };
    return removed.every(({ value }) => canBeCompared(value)) ? { group, place: liveBlocks.indexOf(served) } : [];
  });
  return groups.sort((a, b) => a.place - b.place).map(({ group }) => group);
}

const isGroup = (token: string): string => `group.user_agent.value == '${token}'`;

function loopOver(groups: readonly DefaultGroup[], skipped: readonly string[], keepsSitemap: boolean): string {
  const skipping = (condition: string): string => `{%- if ${condition} %}{% continue %}{% endif %}`;
  const isRule = (record: RobotsRecord): string =>
    `rule.directive == '${nameOfField(record)}' and rule.value == '${record.value}'`;
  return [
    '{%- for group in robots.default_groups %}',
    ...skipped.map((token) => `  ${skipping(isGroup(token))}`),
    'User-agent: {{ group.user_agent.value }}',
    '  {%- for rule in group.rules %}',
    ...groups.flatMap(({ token, removed }) =>
      removed.map((record) => `    ${skipping(`${isGroup(token)} and ${isRule(record)}`)}`),
    ),
    '{{ rule.directive }}: {{ rule.value }}',
    '  {%- endfor %}',
    ...groups
      .filter(({ added }) => added.length > 0)
      .flatMap(({ token, added }) => [
        `  {%- if ${isGroup(token)} %}`,
        ...added.map(lineOf).map(literal),
        '  {%- endif %}',
      ]),
    ...(keepsSitemap
      ? ['  {%- if group.sitemap != blank %}', 'Sitemap: {{ group.sitemap.value }}', '  {%- endif %}']
      : []),
    '{% endfor %}\n',
  ].join('\n');
}

export const plainTemplate = (draft: RobotsFile): string => literal(editableText(exactText(draft.bytes)));

/** Undefined where Shopify's groups cannot be arranged to give the draft. */
export function* loopTemplate(live: RobotsFile, draft: RobotsFile): Task<string | undefined> {
  // `robots.default_groups` gives an older set of rules than this stock file has.
  if (authorshipOf(live).platform?.id === 'shopify-2026') return undefined;
  const liveBlocks = blocksOf(live);
  const draftBlocks = blocksOf(draft);
  const groups = defaultGroups(live, liveBlocks, draftBlocks);
  const tokens = new Set(liveBlocks.flatMap(({ agents }) => agents));
  const skipped = [...tokens].filter((token) => canBeCompared(token) && !groups.some((group) => group.token === token));
  const ownSitemap = live.sitemaps.find(({ value }) => /^https?:\/\/[^/]+\/sitemap\.xml$/.test(value))?.value;
  const isInLoop = ({ value }: RobotsRecord): boolean =>
    value === ownSitemap && groups.some(({ token }) => token === '*');
  const loop = loopOver(groups, skipped, draft.sitemaps.some(isInLoop));
  // The loop prints Shopify's lines before the draft's, and the order of two Crawl-delay lines counts.
  const looped = textOfBlocks(groups.map(({ drafted, kept, added }) => ({ ...drafted, records: [...kept, ...added] })));
  const own = textOfBlocks(draftBlocks.filter((block) => !groups.some(({ drafted }) => drafted === block)));
  const otherSitemaps = literal(sitemapLines(draft.sitemaps.filter((each) => !isInLoop(each))));
  // A last group of Shopify's with only a Crawl-delay would share the rules of any group below it.
  const layouts = [
    { yields: looped + own, template: loop + literal(own) },
    { yields: own + looped, template: literal(own) + loop },
  ];
  for (const { yields, template } of groups.length > 0 ? layouts : []) {
    if (yield* isSameFile(draft, parseRobotsText(yields + sitemapLines(draft.sitemaps))))
      return template + otherSitemaps;
  }
  return undefined;
}
