// Who wrote each line of a file. Files are copied in migrations, so all of this is only what it looks like.
import { getOrInsertComputed } from '../get-or-insert';
import { decodeRange, type Group, isRule, memoPerFile, type RobotsFile, type RobotsRecord } from '../robots/file';
import { parseRobots } from '../robots/parse';
import { groupAt, lineText, recordAt } from '../robots/source-lines';
import { isWebPage } from '../robots/web-page';
import { BUILDERS, type Builder, type BuilderId } from './table';

export type KnownBuilder = Builder & { id: BuilderId };

/** `cdn`: put in front of the origin's file. `stock`: the builder's default. `added`: by someone, to its stock file. */
export interface Author {
  kind: 'cdn' | 'stock' | 'added';
  builder: KnownBuilder;
  /** Whether it is a stock line that is not known to do harm. */
  isHarmless: boolean;
}

export interface Authorship {
  /** A CDN first, and plugins before their platform. */
  builders: KnownBuilder[];
  /** Where the origin's own file is changed. */
  platform?: KnownBuilder;
  /** The lines that a CDN adds, with the empty ones after them. */
  cdn?: { builder: KnownBuilder; firstLine: number; lastLine: number };
  /** Undefined for a line of which we can say nothing. */
  authorOf: (line: number) => Author | undefined;
}

/** Stock files are far smaller, and reading all of a huge one would delay the popup's verdict. */
const SIGNS_WITHIN_BYTES = 50_000;

const CDN_START = /^# *(as a condition of accessing this website|begin cloudflare|cloudflare managed robots\.txt)/i;
const CDN_END = /^# *end cloudflare/i;
/** The form without an end mark holds only groups that close the site to a named bot. */
const IN_UNMARKED_BLOCK = /^(user-agent: *[^*\s].*|disallow: *\/|#.*|)$/i;

function cdnLines(file: RobotsFile, text: string): [first: number, last: number] | undefined {
  const lines = text.split('\n').map((line) => line.trim());
  const first = lines.findIndex((line) => CDN_START.test(line));
  // Below the owner's rules, the block was pasted, and so is theirs to change.
  if (first === -1 || (file.records[0]?.line ?? Infinity) <= first) return undefined;
  let last = lines.findLastIndex((line) => CDN_END.test(line));
  if (last === -1 && lines.some((line) => line.startsWith('# cloudflare managed'))) {
    const after = lines.findIndex((line, at) => at > first && !IN_UNMARKED_BLOCK.test(line));
    last = lines.findLastIndex((line, at) => (after === -1 || at < after) && line.startsWith('disallow'));
  } else if (last === -1 && file.records.length === 0) last = lines.length - 1;
  if (last === -1) return undefined;
  while (lines[last + 1] === '') last++;
  return [1, Math.min(last + 1, file.lineStarts.length)];
}

function isStock({ disallows, allows, agents = [] }: Builder, record: RobotsRecord, group: Group | undefined): boolean {
  if (disallows === 'every') return true;
  const tokens = group?.agents.map(({ value }) => value.toLowerCase()) ?? [];
  const isOwnGroup = tokens.length > 0 && tokens.every((token) => agents.includes(token));
  if (!isRule(record)) return isOwnGroup && record.field !== 'sitemap';
  if (!isOwnGroup && !tokens.includes('*')) return false;
  if (record.field === 'allow') return allows?.test(record.value) ?? false;
  return (isOwnGroup && (record.isEmpty || record.value === '/')) || (disallows?.test(record.value) ?? false);
}

function textToSearch({ bytes }: RobotsFile): string {
  const start = decodeRange(bytes, 0, Math.min(bytes.length, SIGNS_WITHIN_BYTES)).replace(/^\ufeff/, '');
  return `${start.replace(/\r\n?/g, '\n').toLowerCase()}\n`;
}

function findAuthorship(file: RobotsFile): Authorship {
  const text = isWebPage(file) ? '' : textToSearch(file);
  const signed: KnownBuilder[] = BUILDERS.filter(({ signs }) =>
    signs.some((all) => all.every((sign) => text.includes(sign))),
  );
  const [cdnBuilder] = signed.filter(({ isCdn }) => isCdn);
  const block = cdnBuilder && cdnLines(file, text);
  const cdn = block && { builder: cdnBuilder, firstLine: block[0], lastLine: block[1] };
  const atOrigin = signed.filter(({ id, isCdn }) => !isCdn && !signed.some(({ replaces }) => replaces === id));
  // Signs of two platforms mean that one was left from an earlier site, and we cannot tell which.
  const origin = new Set(atOrigin.map(({ id, runsOn }) => runsOn ?? id)).size > 1 ? [] : atOrigin;
  const whole = origin.find(({ isStockWhole }) => isStockWhole);

  function authorOf(line: number): Author | undefined {
    if (cdn && line >= cdn.firstLine && line <= cdn.lastLine)
      return { kind: 'cdn', builder: cdn.builder, isHarmless: true };
    const record = origin.length > 0 ? recordAt(file, line) : undefined;
    if (!record) return undefined;
    const builder = origin.find((each) => isStock(each, record, groupAt(file, line)));
    if (!builder)
      return whole && isRule(record) && !record.isEmpty
        ? { kind: 'added', builder: whole, isHarmless: false }
        : undefined;
    const harms =
      record.field === 'disallow' && [builder.harmful, builder.assets].some((each) => each?.test(record.value));
    return { kind: 'stock', builder, isHarmless: !harms };
  }
  const platform = origin.find(({ id }) => id !== 'woocommerce') ?? origin[0];
  return { builders: [cdn?.builder ?? [], origin].flat(), platform, cdn, authorOf };
}

const authorships = memoPerFile<0, Authorship>();

export function authorshipOf(file: RobotsFile): Authorship {
  return getOrInsertComputed(authorships(file), 0, () => findAuthorship(file));
}

/** The file as the origin serves it, with the CDN's lines emptied, so that the others keep their numbers. */
export function withoutCdnLines(file: RobotsFile): RobotsFile {
  const { cdn } = authorshipOf(file);
  if (!cdn) return file;
  const lines = file.lineStarts.map((_, at) =>
    at + 1 >= cdn.firstLine && at < cdn.lastLine ? '' : lineText(file, at + 1),
  );
  return parseRobots(new TextEncoder().encode(lines.join('\n')));
}
