import type { Bot } from '../../bots/bot';
import { knownTokenOf } from '../../bots/lookup';
import { getOrInsertComputed } from '../../get-or-insert';
import { editableText, exactText, parseExactText } from '../../robots/exact-text';
import { isRule, type RobotsFile, type RobotsRecord } from '../../robots/file';
import { patternOf } from '../../robots/path';
import { rulesFor } from '../../robots/select-groups';
import { recordAt } from '../../robots/source-lines';

export interface Line {
  /** A setting is any other record of a group, such as Crawl-delay. A note is a comment, an empty line or noise. */
  kind: 'agent' | 'rule' | 'setting' | 'site-wide' | 'note';
  text: string;
  /** Equal for lines that say the same. For an agent it is the token, in lower case. */
  key: string;
  /** In lower case. */
  field?: string;
}

/** A group as its author sees it: any record ends the run of agents, although most crawlers read on. */
export interface Block {
  kind: 'block';
  /** Equal for one group in each version of a file. */
  key: string;
  /** The agents, with the comments above them. */
  head: Line[];
  body: Line[];
  /** For a block with no rule: the keys of the following blocks that it joined, or '' for the end of the file. */
  runsInto: string[];
}

/** A file as its groups and the lines between them. */
export type Outline = (Line | Block)[];

/** Stands in the place of a token for the lines that speak for the whole site. */
export const WHOLE_SITE = '\n';

const SITE_WIDE_FIELDS = ['sitemap', 'host', 'clean-param'];

export const note = (text: string): Line => ({ kind: 'note', text, key: text });
export const isBlock = (part: Line | Block): part is Block => part.kind === 'block';
export const isAgent = ({ kind }: Line): boolean => kind === 'agent';
export const isDirective = ({ kind }: Line): boolean => kind === 'rule' || kind === 'setting';
export const hasRule = (lines: readonly Line[]): boolean => lines.some(({ kind }) => kind === 'rule');
export const linesOf = (part: Line | Block): Line[] => (isBlock(part) ? [...part.head, ...part.body] : [part]);
export const tokensOf = ({ head }: Block): string[] => head.filter(isAgent).map(({ key }) => key);

export const EMPTY_RULE: Line = { kind: 'rule', text: 'Disallow:', key: 'disallow ' };

/** Without a text, the record is written without its comment. */
export function lineOf(
  record: RobotsRecord,
  text: string = exactText(record.bytes.subarray(record.keyStart, record.valueEnd)),
): Line {
  if (isRule(record))
    return { kind: 'rule', text, key: `${record.field}${record.isTypo ? '?' : ''} ${patternOf(record)}` };
  if (record.field === 'user-agent') {
    const token = knownTokenOf(record) ?? record.value.replace(/\/.*/s, '');
    return { kind: 'agent', text, key: token.toLowerCase() };
  }
  const field = record.field === 'other' ? record.key.toLowerCase() : record.field;
  const kind = SITE_WIDE_FIELDS.includes(field) ? 'site-wide' : 'setting';
  return { kind, text, key: `${field} ${record.value.replace(/\s*,\s*/g, ',')}`, field };
}

function readLines(exact: string): Line[] {
  const text = editableText(exact);
  const file = parseExactText(text);
  return (text ? text.replace(/\n$/, '').split('\n') : []).map((line, at) => {
    const record = recordAt(file, at + 1);
    return record ? lineOf(record, line) : note(line);
  });
}

const isComment = ({ text }: Line): boolean => text.trimStart().startsWith('#');

/** Its blocks have no keys yet. */
function readOutline(exact: string): Outline {
  const outline: Outline = [];
  let block: Block | undefined;
  let loose: Line[] = [];
  for (const line of readLines(exact)) {
    if (isAgent(line) && (!block || block.body.length > 0)) {
      const head = loose.splice(loose.findLastIndex((each) => !isComment(each)) + 1);
      for (const each of loose) outline.push(each);
      loose = head;
      block = { kind: 'block', key: '', head: [], body: [], runsInto: [] };
      outline.push(block);
    }
    loose.push(line);
    if (!block || !(isAgent(line) || isDirective(line))) continue;
    for (const each of loose) block[isAgent(line) ? 'head' : 'body'].push(each);
    loose = [];
  }
  return outline.concat(loose);
}

/** Writes the text. A group with no rule gets an empty one wherever it would otherwise newly join the next group. */
export function writeOutline(outline: Outline): string[] {
  const blocks = outline.filter(isBlock);
  const needsRule = new Set(
    blocks.filter(({ body, runsInto }, at) => {
      const next = blocks[at + 1];
      return !hasRule(body) && (next ? !runsInto.includes(next.key) : runsInto.length === 0);
    }),
  );
  return outline
    .flatMap((part) => (isBlock(part) && needsRule.has(part) ? [...linesOf(part), EMPTY_RULE] : linesOf(part)))
    .map(({ text }) => text);
}

/** The lines other than rules that stand under each token, and those of `WHOLE_SITE`. */
function settingsByToken(outline: Outline): Map<string, Line[]> {
  const settings = new Map([[WHOLE_SITE, outline.flatMap(linesOf).filter(({ kind }) => kind === 'site-wide')]]);
  for (const block of outline.filter(isBlock)) {
    const own = block.body.filter(({ kind }) => kind === 'setting');
    for (const token of tokensOf(block)) {
      const lines = getOrInsertComputed(settings, token, () => []);
      for (const line of own) lines.push(line);
    }
  }
  return settings;
}

/** One of the files of a merge, or a candidate for its result. */
export interface Version {
  text: string;
  file: RobotsFile;
  outline: Outline;
  /** It has an entry for every token that the file names. */
  settings: Map<string, Line[]>;
}

export function versionOf(text: string, outline: Outline = readOutline(text)): Version {
  return { text, file: parseExactText(text), outline, settings: settingsByToken(outline) };
}

/** Each token's User-agent line, as the last of these files to name it spells it. */
export function agentsIn(versions: readonly Version[]): Map<string, Line> {
  const agents = versions.flatMap(({ outline }) => outline.flatMap(linesOf).filter(isAgent));
  return new Map(agents.map((agent) => [agent.key, agent]));
}

export function ruleLinesFor({ file }: Version, bot: Bot): Line[] {
  return rulesFor(file, bot).map((rule) => lineOf(rule));
}

export function settingsFor({ settings }: Version, token: string): Line[] {
  return settings.get(token) ?? [];
}

/** The token under which a bot can be given rules: the first of its chain that one of these files names. */
export function tokenFor(bot: Bot, versions: readonly Version[]): string {
  const tokens = bot.tokens.map((token) => token.toLowerCase());
  return tokens.find((token) => versions.some(({ settings }) => settings.has(token))) ?? tokens.at(-1)!;
}
