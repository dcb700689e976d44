import type { Bot } from '../bots/bot';
import type { Dialect } from '../robots/dialect';
import type { RobotsFile } from '../robots/file';
import { createMatcher, ROBOTS_PATH } from '../robots/matcher';
import { parseRobots } from '../robots/parse';
import { matchedPath } from '../robots/path';
import { keepingComment } from '../robots/write-lines';
import type { Task } from '../task';
import { formatNumber, listSome } from '../text/format';
import { quote } from '../text/sentence';
import type { Edit } from './apply-edits';
import { applyEdits, assertEditable } from './apply-edits';
import { choosePatterns } from './choose-rules';
import type { Example } from './feature-support';
import { placeRules } from './group-edits';
import { featuresOf } from './url-features';

/** Full URLs or paths. */
export interface MarkedUrls {
  block: readonly string[];
  allow: readonly string[];
}

export const EXAMPLE_LIMIT = 50_000;

/** A new Disallow can break an allowed example, and the reverse, so rules are added in rounds. */
const MOST_ROUNDS = 8;

function readExamples({ block, allow }: MarkedUrls, dialect: Dialect): Omit<Example, 'verdict'>[] {
  if (block.length + allow.length > EXAMPLE_LIMIT)
    throw new Error(`That is over the limit of ${formatNumber(EXAMPLE_LIMIT)} examples.`);
  const pathsOf = (urls: readonly string[]): Set<string> =>
    new Set(urls.map((url) => matchedPath(url, dialect).replaceAll(' ', '%20')));
  const [blocked, kept] = [pathsOf(block), pathsOf(allow)];
  const both = [...blocked].filter((path) => kept.has(path));
  if (both.length > 0) throw new Error(`${listSome(both.map(quote))} cannot be both blocked and kept.`);
  if (blocked.has(ROBOTS_PATH)) throw new Error(`${quote(ROBOTS_PATH)} cannot be blocked: it may always be fetched.`);
  return [...blocked, ...kept].map((path) => ({ path, allowed: kept.has(path), features: featuresOf(path) }));
}

/** The file with the few, general rules that make every example hold for the bot. It throws where none can. */
export function* writeRulesFromExamples(file: RobotsFile, bot: Bot, marked: MarkedUrls): Task<Uint8Array> {
  assertEditable(file);
  if (bot.tokens.length === 0) throw new Error(`${bot.name} is reported not to read robots.txt.`);
  const wanted = readExamples(marked, bot.dialect);
  let edited = file;
  for (let round = 0; ; round++) {
    yield;
    const match = createMatcher(edited, bot);
    const examples = wanted.map((example) => ({ ...example, verdict: match(example.path) }));
    const wrong = examples.filter(({ allowed, verdict }) => allowed !== verdict.allowed);
    if (edited.truncated) throw new Error('These rules would take the file over 500 KiB, where crawlers stop reading.');
    if (wrong.length === 0) return edited.bytes;
    if (round === MOST_ROUNDS) {
      const { path, allowed, verdict } = wrong[0]!;
      const obstacle = verdict.rule ? `${quote(verdict.rule.text)} decides it` : 'no rule can name it';
      throw new Error(
        `No rule ${allowed ? 'keeps' : 'blocks'} ${quote(path)} and lets the other examples hold: ${obstacle}.`,
      );
    }
    edited = parseRobots(applyEdits(edited, yield* editsFor(edited, bot, examples, wrong)));
  }
}

function* editsFor(file: RobotsFile, bot: Bot, examples: readonly Example[], wrong: readonly Example[]): Task<Edit[]> {
  const allowed = wrong.every((each) => each.allowed);
  const field = allowed ? 'Allow' : 'Disallow';
  // If a rule for exactly that URL gives the wrong verdict, it is reversed, since no rule as narrow could outrank it.
  const turned = wrong.filter(
    ({ path, verdict, allowed: wish }) => wish === allowed && verdict.rule?.value === `${path}$`,
  );
  if (turned.length > 0) {
    return turned.map(({ path, verdict: { rule } }) => ({
      place: 'replacing',
      line: rule!.line,
      text: keepingComment(file, rule!.line, `${field}: ${path}$`),
    }));
  }
  const lines = (yield* choosePatterns(examples, allowed, bot.dialect)).map((pattern) => `${field}: ${pattern}`);
  return lines.length > 0 ? [placeRules(file, bot, lines)] : [];
}
