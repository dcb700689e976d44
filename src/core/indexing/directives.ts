export interface Directive {
  /** Lower case. */
  name: string;
  value?: string;
  /** The bot that a prefix binds it to, in lower case. */
  scope?: string;
  /** Whether it stands directly after its prefix, and so cannot belong to a later header. */
  followsPrefix: boolean;
}

const PLAIN =
  'all|index|follow|noindex|nofollow|none|nosnippet|indexifembedded|noimageindex|notranslate|noarchive|nocache';
const VALUED = 'unavailable_after|max-snippet|max-image-preview|max-video-preview|ai-training|ai-grounding';
const TAKES_VALUE = new RegExp(`^(${VALUED})$`);
const IS_PLAIN = new RegExp(`^(${PLAIN})$`);
/** Dates hold commas and colons, so one runs on to the next known rule. */
const DATE_END = new RegExp(`[,;\\s]([a-z][\\w.-]{0,63}: ?)?(${PLAIN}|${VALUED})\\b`, 'i');

/** Reads a robots meta tag's content, or one X-Robots-Tag header. */
export function parseDirectives(text: string): Directive[] {
  const directives: Directive[] = [];
  const words = /([^\s,;:]+)(\s*:\s*)?/g;
  let scope: string | undefined;
  let followsPrefix = false;
  for (let word = words.exec(text); word; word = words.exec(text)) {
    const name = word[1]!.toLowerCase();
    let value: string | undefined;
    if (word[2] && TAKES_VALUE.test(name)) {
      const rest = text.slice(words.lastIndex);
      const end = rest.search(name === 'unavailable_after' ? DATE_END : /[\s,;]/);
      value = end === -1 ? rest : rest.slice(0, end);
      words.lastIndex += value.length;
      value = value.trim().replace(/[,;]$/, '');
    } else if (word[2] && !IS_PLAIN.test(name)) {
      scope = name === 'robots' || name === '*' ? undefined : name;
      followsPrefix = true;
      continue;
    }
    directives.push({ name, value, scope, followsPrefix });
    followsPrefix = false;
  }
  return directives;
}

const MONTH = '(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*';
const DATE_SHAPE = new RegExp(`^\\d{4}-\\d\\d-\\d\\d|\\d[ -]${MONTH}[ -]\\d\\d|${MONTH} \\d\\d?,? \\d{4}`, 'i');

/** Undefined for a date that Google would ignore. `Date.parse` alone finds a date in almost any text. */
export function parseExpiry(value: string): number | undefined {
  const time = DATE_SHAPE.test(value) ? Date.parse(value) : Number.NaN;
  return Number.isNaN(time) ? undefined : time;
}
