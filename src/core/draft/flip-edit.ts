import type { Bot } from '../bots/bot';
import { everyBot } from '../bots/lookup';
import { type ChangeCause, summaryOf } from '../compare/change-summary';
import { changesNothing, type Effect, effectOf, isSure } from '../compare/effect';
import { keepsSettings } from '../compare/same-meaning';
import { settingLines } from '../explain/bot-settings';
import { formatProblem } from '../explain/not-plain-text';
import { blocks, type RobotsFile, type Rule } from '../robots/file';
import { createMatcher } from '../robots/matcher';
import { matchedPath } from '../robots/path';
import { rankMatches } from '../robots/pattern';
import { patternsOf } from '../robots/rule-set';
import { rulesFor, selectGroups } from '../robots/select-groups';
import { ruleLines } from '../robots/write-lines';
import type { Task } from '../task';
import { type Edit, replacementOf, withEdits } from './apply-edits';
import { placeRules, placesForGroups, shortenings } from './group-edits';
import { isLocked, lockedError, touchesLocked } from './locked-lines';
import { narrowedTo } from './url-features';

export interface Flip {
  /** The URL's new verdict. */
  allows: boolean;
  edits: Edit[];
  edited: Uint8Array;
  /** What changes for other URLs, for any bot. Empty only where it is proved that nothing does. */
  alsoFlips: ChangeCause[];
  /** The same, for bots that might read the file otherwise than we assume. */
  mayAlsoFlip: ChangeCause[];
  /** False where there may be more than `alsoFlips` lists. */
  complete: boolean;
  /** The other bots for which this URL flips too. */
  otherBots: string[];
}

/** A group is copied for a bot only while the copy stays readable. */
const MOST_RULES_COPIED = 30;

/** Ways to flip a URL, the plainest first. None is trusted until it has been checked. */
function* candidates(file: RobotsFile, bot: Bot, url: string, allows: boolean): Generator<Edit[]> {
  const { token, groups, dialect } = selectGroups(file, bot);
  const path = matchedPath(url, dialect);
  const field = allows ? 'Allow' : 'Disallow';
  // The standard has a way to write a literal star. Google has none.
  const spelt = matchedPath(url).replaceAll('*', dialect.decodesEscapes ? '%2A' : '*');
  const exact = `${field}: ${spelt}$`;
  const matching = rankMatches(patternsOf(groups, dialect, path), path);
  const rule = matching[0]?.rule;
  const replace = (old: Rule, text: string): Edit => replacementOf(file, old.line, text);

  const line = rule?.line ?? groups[0]?.agents.at(-1)?.line;
  const add = (text: string): Edit =>
    isLocked(file, { line: line! }) ? placeRules(file, bot, [text]) : { place: 'after', line: line!, text };
  if (line !== undefined) {
    const opposing = matching.filter((pattern) => blocks(pattern.rule) === allows && !pattern.isFolderOfIndex);
    const rivals = opposing.filter(({ length }) => length >= path.length).map((pattern) => pattern.rule);
    if (rule?.value === `${spelt}$`) yield [replace(rule, exact)];
    yield [add(exact)];
    const shortened = shortenings(file, rivals);
    if (shortened.length > 0) yield [...shortened, add(exact)];
    if (rule && rivals.length > 0)
      yield [...rivals.filter((each) => each !== rule).map((each) => replace(each, '')), replace(rule, exact)];
    // Google would open the index page's folder too, and Allow wins a tie with the folder's exact rule.
    const folder = allows && /^(.*\/)index\.htm[^/]*$/.exec(spelt)?.[1];
    if (folder) yield [add(`${exact}\nDisallow: *${folder}$`)];
  }
  const copied = ruleLines(rulesFor(file, bot));
  if (bot.tokens[0] && token !== bot.tokens[0] && copied.length <= MOST_RULES_COPIED) {
    const group = [`User-agent: ${bot.tokens[0]}`, ...settingLines(file, bot), ...copied, exact].join('\n');
    for (const edit of placesForGroups(file, group)) yield [edit];
  }
  const narrowed = matching[0] && narrowedTo(matching[0], path);
  if (narrowed) yield [add(`${field}: ${narrowed.patterns[0]}`)];
}

/** The edit that flips this URL's verdict with the least effect on other URLs, and that effect. */
export function* findFlip(file: RobotsFile, bot: Bot, url: string): Task<Flip | undefined> {
  // A file that is not a robots.txt must be fixed on the server, and an edit of a truncated file cannot be checked.
  if (file.truncated || formatProblem(file)) return undefined;
  const { allowed, rule } = createMatcher(file, bot)(url);
  const allows = !allowed;
  let best: { edits: Edit[]; after: RobotsFile; effect: Effect } | undefined;
  for (const edits of candidates(file, bot, url, allows)) {
    yield;
    if (edits.some((edit) => touchesLocked(file, edit))) continue;
    const after = withEdits(file, edits);
    if (createMatcher(after, bot)(url).allowed !== allows || !(yield* keepsSettings(file, after))) continue;
    const effect = yield* effectOf(file, after, {
      bots: [bot, ...everyBot(file).filter(({ name }) => name !== bot.name)],
      except: url,
    });
    if (!effect.complete && !effect.causes.some(isSure)) continue;
    if (!best || breadthOf(effect) < breadthOf(best.effect)) best = { edits, after, effect };
    if (changesNothing(effect)) break;
  }
  if (!best && rule && isLocked(file, rule)) throw lockedError(file, 'adds the rule that decides');
  if (!best) return undefined;
  const { edits, after, effect } = best;
  const otherBots: string[] = [];
  for (const other of everyBot(file)) {
    yield;
    const flips = createMatcher(file, other)(url).allowed !== createMatcher(after, other)(url).allowed;
    if (flips && other.name !== bot.name) otherBots.push(other.name);
  }
  const summaries = effect.causes.map((cause) => summaryOf(cause, file, after, bot));
  const alsoFlips = summaries.filter(({ bots }) => bots.length > 0);
  const mayAlsoFlip = summaries.filter(({ bots }) => bots.length === 0);
  return { allows, edits, edited: after.bytes, alsoFlips, mayAlsoFlip, complete: effect.complete, otherBots };
}

/** A score for side effects: lower is better. Removing a rule counts double, and uncertain effects only break ties. */
function breadthOf({ causes }: Effect): number {
  const sure = causes.filter(isSure);
  return sure.length + sure.filter(({ isAdded }) => !isAdded).length + causes.length / (causes.length + 1);
}
