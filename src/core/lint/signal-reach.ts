// Whether a Content-Signal reaches the bots that it is about, and agrees with their rules.
import { type Bot, type Purpose, serves } from '../bots/bot';
import { isControlToken, MAJOR_BOTS } from '../bots/lookup';
import { BOTS } from '../bots/table';
import { preferenceKind } from '../explain/preferences';
import { isKeptOut, siteBlockFor } from '../explain/site-block';
import type { RobotsFile } from '../robots/file';
import type { RobotsRecord } from '../robots/record';
import { selectGroups } from '../robots/select-groups';
import { listSome } from '../text/format';
import { type LintIssue, type Subject, warning } from './lint-issue';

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

export function* signalReach({ file }: Subject): Iterable<LintIssue> {
  const signals = file.records.filter((record) => preferenceKind(record) === 'content-signal');
  if (signals.length === 0) return;
  const general = signalsFor(file, { ...MAJOR_BOTS[0]!, tokens: ['*'] });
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
      yield warning(
        'signal-missed',
        line,
        `A bot with a group of its own does not read the * group, so ${names(missing)} never ${missing.length > 1 ? 'see' : 'sees'} the “${use}=no” on line ${refusal!.line}. Repeat that line here.`,
      );
    }
    for (const signal of signals.slice(0, 100).filter((each) => states(each, `${use}=yes`))) {
      const readers = bots.filter((bot) => signalsFor(file, bot).includes(signal));
      if (readers.length > 0 && readers.every((bot) => isKeptOut(file, bot)))
        yield warning(
          'signal-contradicts',
          signal.line,
          `This line says “${use}=yes”, but the rules block the whole site for ${names(readers)}. The rules decide.`,
        );
    }
  }
}
