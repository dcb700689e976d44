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

/**
 * Ends an unknown directive's value at the next known directive. The first word always belongs to the value: `a: none`.
 */
const UNKNOWN_VALUE_END = new RegExp(`[,;]|^(?=noindex\\b)|\\s(${PLAIN}|${VALUED})\\b`, 'i');

export function isKnownDirective(name: string): boolean {
  return IS_PLAIN.test(name) || TAKES_VALUE.test(name);
}

function valueEnd(name: string): RegExp {
  if (name === 'unavailable_after') return DATE_END;
  return TAKES_VALUE.test(name) ? /[\s,;]/ : UNKNOWN_VALUE_END;
}

/** Reads a robots meta tag's content, or one X-Robots-Tag header. Only a header can name a bot in a prefix. */
export function parseDirectives(text: string, source: 'tag' | 'header'): Directive[] {
  const directives: Directive[] = [];
  const words = /([^\s,;:]+)(\s*:\s*)?/g;
  let scope: string | undefined;
  let followsPrefix = false;
  for (let word = words.exec(text); word; word = words.exec(text)) {
    const name = word[1]!.toLowerCase();
    let value: string | undefined;
    if (word[2] && source === 'header' && !isKnownDirective(name)) {
      scope = name === 'robots' || name === '*' ? undefined : name;
      followsPrefix = true;
      continue;
    }
    if (word[2] && !IS_PLAIN.test(name)) {
      const rest = text.slice(words.lastIndex);
      const end = rest.search(valueEnd(name));
      value = end === -1 ? rest : rest.slice(0, end);
      words.lastIndex += value.length;
      value = value.trim().replace(/[,;]$/, '');
    }
    directives.push({ name, value, scope, followsPrefix });
    followsPrefix = false;
  }
  return directives;
}

const MONTH = '(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*';
const DATE_SHAPE = new RegExp(`^\\d{4}[-/]\\d\\d[-/]\\d\\d|\\d[ -]${MONTH}[ -]\\d\\d|${MONTH} \\d\\d?,? \\d{4}`, 'i');

/** `Date.parse` knows ISO 8601 only with its separators, and with minutes in an offset. */
function withSeparators(value: string): string {
  return value
    .replace(/^(\d{4})(\d\d)(\d\d)(?=T|$)/, '$1-$2-$3')
    .replace(/T(\d\d)(\d\d)(\d\d)?/, (_all, hours, minutes, seconds = '00') => `T${hours}:${minutes}:${seconds}`)
    .replace(/(T[\d:.]+[+-]\d\d):?(\d\d)?$/, (_all, start, minutes = '00') => `${start}:${minutes}`);
}

/** Undefined for a date that Google would ignore. `Date.parse` alone finds a date in almost any text. */
export function parseExpiry(value: string): number | undefined {
  const date = withSeparators(value);
  const time = DATE_SHAPE.test(date) ? Date.parse(date) : Number.NaN;
  return Number.isNaN(time) ? undefined : time;
}
