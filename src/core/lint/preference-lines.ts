import { distance } from 'fastest-levenshtein';
import { type Preference, type PreferenceKind, preferenceKind, statedPreferences } from '../explain/preferences';
import type { RobotsRecord } from '../robots/record';
import { listSome } from '../text/format';
import { cite, say } from '../text/sentence';
import { parseWebUrl } from '../urls/web-url';
import { type LintIssue, note, type Subject, warning } from './lint-issue';
import { isWellFormed } from './syntax';

interface Format {
  name: string;
  /** Each key with its values. Where there are two, the first permits. */
  keys: Record<string, string[]>;
  /** Whether an item may go on with `;name=value`, which readers ignore. */
  hasParameters?: boolean;
}

const YES_NO = ['yes', 'no'];
const Y_N = ['y', 'n'];

const FORMATS: Record<Exclude<PreferenceKind, 'license'>, Format> = {
  'content-signal': {
    name: 'Content-Signal',
    keys: { search: YES_NO, 'ai-input': YES_NO, 'ai-train': YES_NO, use: ['immediate', 'reference', 'full'] },
  },
  'content-usage': {
    name: 'Content-Usage',
    keys: { 'train-ai': Y_N, 'ai-use': Y_N, search: Y_N },
    hasParameters: true,
  },
};

/** The two formats order the same words differently, and are often mixed up. */
const wordsOf = (key: string): string => key.toLowerCase().replace('training', 'train').split(/[-_ ]/).sort().join('-');

function meantItem(item: string, { keys }: Format): string | undefined {
  const [, written = '', answer = ''] = /^([\w -]{1,20}?)\s*[=:]\s*"?(\w+)"?$/.exec(item) ?? [];
  const key = Object.keys(keys).find((each) => distance(wordsOf(each), wordsOf(written)) <= (each.length > 6 ? 2 : 0));
  if (!key) return undefined;
  const values = keys[key]!;
  const byMeaning =
    values.length === 2
      ? values[[/^(y|yes|true)$/i, /^(n|no|false)$/i].findIndex((shape) => shape.test(answer))]
      : undefined;
  const value = values.find((each) => each === answer.toLowerCase()) ?? byMeaning;
  return value && `${key}=${value}`;
}

/** A preference after a semicolon was meant as an item of its own, so it is left in, to be reported. */
function withoutParameters(item: string, format: Format): string {
  const [first = '', ...rest] = item.split(';').map((part) => part.trim());
  const isParameter = (part: string): boolean => /^[a-z*][\w.*-]*(=\S+)?$/.test(part) && !meantItem(part, format);
  return format.hasParameters && rest.every(isParameter) ? first : item;
}

function formatIssue({ line, value }: RobotsRecord, format: Format): LintIssue | undefined {
  const [, path = '', list = ''] = /^(\/\S*\s+)?(.*)/s.exec(value)!;
  const items = list.split(',').map((item) => withoutParameters(item.trim(), format));
  const wrong = items.find((item) => meantItem(item, format) !== item);
  if (wrong === undefined) {
    const keys = [...new Set(items)].map((item) => item.split('=')[0]!);
    const twice = keys.find((key, at) => keys.indexOf(key) !== at);
    return twice ? warning('bad-preference', line, `This line gives two values for ${twice}. Keep one.`) : undefined;
  }
  const meant = list
    .split(/[,;]/)
    .map((item) => item.trim())
    .filter(Boolean)
    .map((item) => meantItem(item, format));
  const allowed = Object.entries(format.keys).map(([key, values]) => `${key}=${values.join('|')}`);
  return warning(
    'bad-preference',
    line,
    say`${wrong ? cite(wrong) : 'An empty item'} is not valid in ${format.name}, so it states nothing. The format has ${listSome(allowed, 4)}.`,
    meant.length > 0 && meant.every(Boolean) ? `${format.name}: ${path}${meant.join(', ')}` : undefined,
  );
}

function preferenceIssue({ record, agents }: Preference): LintIssue {
  const { key, line, value } = record;
  const kind = preferenceKind(record)!;
  if (kind === 'license' && !(/^https?:\/\/\S+$/i.test(value) && parseWebUrl(value)))
    return warning('bad-preference', line, say`License takes the full URL of an RSL licence file, not ${cite(value)}.`);
  const issue = kind !== 'license' && formatIssue(record, FORMATS[kind]);
  if (issue) return issue;
  if (kind !== 'license' && agents.length === 0)
    return warning(
      'outside-group',
      line,
      'This line belongs to no group and is ignored. Move it below a User-agent line.',
    );
  return note(
    'preference',
    line,
    say`${key} states a preference about how content is used. It is not an issue, and blocks nothing.`,
  );
}

export function* preferences({ file }: Subject): Iterable<LintIssue> {
  for (const preference of statedPreferences(file))
    if (isWellFormed(preference.record)) yield preferenceIssue(preference);
}
