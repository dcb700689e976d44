import type { Bot } from '../bots/bot';
import { everyBot } from '../bots/lookup';
import { isSetting, settingLines } from '../explain/bot-settings';
import type { RobotsFile } from '../robots/file';
import type { Task } from '../task';
import { changesNothing, effectOf } from './effect';
import { statementChanges } from './statements';

/** Letter case, spacing and order say nothing. */
const settingsKey = (file: RobotsFile, bot: Bot): string =>
  settingLines(file, bot)
    .map((line) => line.toLowerCase().replace(/\s/g, '').split(/[:,]/).sort().join())
    .sort()
    .join('\n');

/** Whether each bot has the same Crawl-delay and preferences in both files. */
export function* keepsSettings(a: RobotsFile, b: RobotsFile, bots?: readonly Bot[]): Task<boolean> {
  if (!a.records.some(isSetting) && !b.records.some(isSetting)) return true;
  for (const bot of bots ?? everyBot(a, b)) {
    yield;
    if (settingsKey(a, bot) !== settingsKey(b, bot)) return false;
  }
  return true;
}

/** Whether it is proved that nothing changes for any bot: no verdict, no Crawl-delay and no preference. */
export function* treatAlike(a: RobotsFile, b: RobotsFile): Task<boolean> {
  return (yield* keepsSettings(a, b)) && changesNothing(yield* effectOf(a, b));
}

/** Every bot is treated alike, and both files state the same sitemaps, delays and preferences. */
export function* meanTheSame(a: RobotsFile, b: RobotsFile): Task<boolean> {
  return statementChanges(a, b).length === 0 && (yield* treatAlike(a, b));
}
