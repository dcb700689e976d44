import type { Bot } from '../bots/bot';
import { everyBot } from '../bots/lookup';
import { fileFor, fileOf } from '../crawl/judge';
import type { Outcome } from '../crawl/snapshot';
import { blocks, type RobotsFile, type Rule } from '../robots/file';
import { parseRobots } from '../robots/parse';
import { rulesFor } from '../robots/select-groups';
import type { Task } from '../task';
import { type Effect, effectOf } from './effect';

/** Two states of a robots.txt. Neither may be a failure, which has no verdicts to compare. */
export interface Versions {
  before: Outcome;
  after: Outcome;
}

const NO_FILE = parseRobots(new Uint8Array());

/** A missing file is treated as an empty one, since neither forbids anything. */
export function fileOrEmpty(outcome: Outcome): RobotsFile {
  return fileOf(outcome) ?? NO_FILE;
}

/** `own` are the user's tokens, which the files need not name. */
export function effectOfVersions({ before, after }: Versions, own: readonly Bot[] = []): Task<Effect> {
  const named = everyBot(fileOrEmpty(before), fileOrEmpty(after));
  const bots = [
    ...named,
    ...own.filter((bot) => !named.some(({ name }) => name.toLowerCase() === bot.name.toLowerCase())),
  ];
  const sourceOf = (outcome: Outcome) => (bot: Bot) => fileFor(outcome, bot) ?? NO_FILE;
  return effectOf(sourceOf(before), sourceOf(after), { bots });
}

/** The rules that keep a bot from something. */
export function blockingRules(file: RobotsFile, bot: Bot): Rule[] {
  return rulesFor(file, bot).filter(blocks);
}
