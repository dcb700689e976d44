import { distance } from 'fastest-levenshtein';
import { type Bot, type Purpose, serves } from '../bots/bot';
import { GOOGLEBOT, isControlToken, MAJOR_BOTS } from '../bots/lookup';
import { BOTS } from '../bots/table';
import { type Preference, type PreferenceKind, preferenceKind, statedPreferences } from '../explain/preferences';
import { isKeptOut, siteBlockFor } from '../explain/site-block';
import type { RobotsFile, RobotsRecord } from '../robots/file';
import { selectGroups } from '../robots/select-groups';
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
  const message = say`${wrong ? cite(wrong) : 'An empty item'} is not valid in ${format.name}, so it states nothing. The format has ${listSome(allowed, 4)}.`;
  return warning(
    'bad-preference',
    line,
    message,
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
  if (kind !== 'license' && agents.length === 0) {
    const message = 'This line belongs to no group and is ignored. Move it below a User-agent line.';
    return warning('outside-group', line, message);
  }
  const message = say`${key} states a preference about how content is used. It is not an issue, and blocks nothing.`;
  return note('preference', line, message);
}

export function* preferences({ file }: Subject): Iterable<LintIssue> {
  for (const preference of statedPreferences(file))
    if (isWellFormed(preference.record)) yield preferenceIssue(preference);
}

const servingAny = (...purposes: Purpose[]): Bot[] =>
  BOTS.filter((bot) => bot.tokens.length > 0 && purposes.some((purpose) => serves(bot, purpose)));

/** The bots that each use is about. */
const BOTS_BY_USE: Record<string, readonly Bot[]> = {
  search: MAJOR_BOTS,
  'ai-input': servingAny('ai-search', 'ai-user'),
  'ai-train': servingAny('ai-training'),
};

/** Those for every path, in the groups that the bot follows. */
const signalsFor = (file: RobotsFile, bot: Bot): RobotsRecord[] =>
  selectGroups(file, bot).groups.flatMap(({ others }) =>
    others.filter((record) => preferenceKind(record) === 'content-signal' && !record.value.startsWith('/')),
  );

const states = ({ value }: RobotsRecord, item: string): boolean =>
  value.toLowerCase().replace(/\s/g, '').split(',').includes(item);

/** Whether a Content-Signal reaches the bots that it is about, and agrees with their rules. */
export function* signalReach({ file }: Subject): Iterable<LintIssue> {
  const signals = file.records.filter((record) => preferenceKind(record) === 'content-signal');
  if (signals.length === 0) return;
  const general = signalsFor(file, { ...GOOGLEBOT, tokens: ['*'] });
  const names = (bots: readonly Bot[]): string => listSome(bots.map(({ name }) => name));
  for (const [use, bots] of Object.entries(BOTS_BY_USE)) {
    const refusal = general.find((signal) => states(signal, `${use}=no`));
    const missing = bots.filter(
      (bot) =>
        refusal &&
        !isControlToken(bot) &&
        signalsFor(file, bot).length === 0 &&
        selectGroups(file, bot).groups.length > 0 &&
        !siteBlockFor(file, bot),
    );
    if (missing[0]) {
      const { line } = selectGroups(file, missing[0]).groups.at(-1)!.agents[0]!;
      const message = `A bot with a group of its own does not read the * group, so ${names(missing)} never ${missing.length > 1 ? 'see' : 'sees'} the “${use}=no” on line ${refusal!.line}. Repeat that line here.`;
      yield warning('signal-missed', line, message);
    }
    for (const signal of signals.slice(0, 100).filter((each) => states(each, `${use}=yes`))) {
      const readers = bots.filter((bot) => signalsFor(file, bot).includes(signal));
      if (readers.length > 0 && readers.every((bot) => isKeptOut(file, bot))) {
        const message = `This line says “${use}=yes”, but the rules block the whole site for ${names(readers)}. The rules decide.`;
        yield warning('signal-contradicts', signal.line, message);
      }
    }
  }
}
