import type { Bot } from '../bots/bot';
import { everyBot, MAJOR_BOTS } from '../bots/lookup';
import { fileFor, fileOf } from '../crawl/judge';
import type { Outcome } from '../crawl/snapshot';
import { isKeptOut } from '../explain/site-closure';
import type { RobotsFile } from '../robots/file';
import { parseRobots } from '../robots/parse';
import type { Task } from '../task';
import type { Effect } from './effect';
import { effectOf } from './effect';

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

/** The names of the major bots that are now kept out of the whole site, or no longer are. */
export function majorBotsTurned(
  { before, after }: Partial<Versions> & Pick<Versions, 'after'>,
  way: 'out' | 'in',
): string[] {
  const isOut = (outcome: Outcome | undefined, bot: Bot): boolean =>
    outcome !== undefined && isKeptOut(fileOrEmpty(outcome), bot);
  const [from, to] = way === 'out' ? [before, after] : [after, before];
  return MAJOR_BOTS.filter((bot) => !isOut(from, bot) && isOut(to, bot)).map(({ name }) => name);
}
