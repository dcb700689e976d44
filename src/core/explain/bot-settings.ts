// What a file tells one bot besides its rules: its Crawl-delay, and its preferences such as Content-Signal.
import type { Bot } from '../bots/bot';
import { getOrInsertComputed } from '../get-or-insert';
import { memoPerFile, type RobotsFile, type RobotsRecord } from '../robots/file';
import { namesToken, selectGroups } from '../robots/select-groups';
import { crawlDelay } from './crawl-delay';
import { preferenceKind, statedPreferences } from './preferences';

export const isSetting = (record: RobotsRecord): boolean =>
  record.field === 'crawl-delay' || preferenceKind(record) !== undefined;

const audiences = memoPerFile<0, Map<RobotsRecord, RobotsRecord[]>>();

function preferencesFor(file: RobotsFile, bot: Bot): RobotsRecord[] {
  const agentsOf = getOrInsertComputed(
    audiences(file),
    0,
    () => new Map(statedPreferences(file).map(({ record, agents }) => [record, agents])),
  );
  const { token, groups } = selectGroups(file, bot);
  return groups.flatMap(({ others }) =>
    others.filter((record) => agentsOf.get(record)?.some((agent) => namesToken(agent, token!, bot.dialect))),
  );
}

/** As lines for a new group: a bot that is given one no longer reads those that it had. */
export function settingLines(file: RobotsFile, bot: Bot): string[] {
  const delay = crawlDelay(file, bot);
  const preferences = new Set(preferencesFor(file, bot).map(({ text }) => text));
  return [...(delay ? [`Crawl-delay: ${delay.seconds}`] : []), ...preferences];
}
