import type { Bot } from '../bots/bot';
import { describeIgnoring } from '../bots/lookup';
import { changesNothing, effectOf } from '../compare/effect';
import { keepsSettings } from '../compare/same-meaning';
import type { Dialect } from '../robots/dialect';
import type { RobotsFile } from '../robots/file';
import { createMatcher, ROBOTS_PATH } from '../robots/matcher';
import { matchedPath } from '../robots/path';
import type { Task } from '../task';
import { formatNumber, listSome } from '../text/format';
import { quote } from '../text/sentence';
import { assertEditable, type Edit, replacementOf, withEdits } from './apply-edits';
import { choosePatterns, type Example } from './choose-rules';
import { placeRules, shortenings } from './group-edits';
import { isLocked, lockedError } from './locked-lines';
import { type ListedUse, type ParameterTicks, sparedParameters, withOnly } from './parameters';
import { type Feature, featuresOf, narrowedTo } from './url-features';

/** Full URLs or paths. */
export interface MarkedUrls {
  block: readonly string[];
  allow: readonly string[];
}

/** What tells a facet from a parameter that leads to content, besides its name. */
interface ParameterHints {
  uses?: ReadonlyMap<string, ListedUse>;
  ticks?: ParameterTicks;
}

export const EXAMPLE_LIMIT = 50_000;

/** A new Disallow can break an allowed example, and the reverse, so rules are added in rounds. */
const MOST_ROUNDS = 8;

type Wanted = Omit<Example, 'verdict'>;

function readExamples(
  { block, allow }: MarkedUrls,
  dialect: Dialect,
  { uses = new Map(), ticks = new Map() }: ParameterHints,
): Wanted[] {
  if (block.length + allow.length > EXAMPLE_LIMIT)
    throw new Error(`That is over the limit of ${formatNumber(EXAMPLE_LIMIT)} examples.`);
  const pathsOf = (urls: readonly string[]): Set<string> =>
    new Set(urls.map((url) => matchedPath(url, dialect).replaceAll(' ', '%20')));
  const blocked = pathsOf(block);
  const kept = pathsOf(allow);
  const both = [...blocked].filter((path) => kept.has(path));
  if (both.length > 0) throw new Error(`${listSome(both.map(quote))} cannot be both blocked and kept.`);
  if (blocked.has(ROBOTS_PATH)) throw new Error(`${quote(ROBOTS_PATH)} cannot be blocked: it may always be fetched.`);
  const features = new Map([...blocked, ...kept].map((path) => [path, featuresOf(path)]));
  // A URL in a folder such as /cart/ is marked for that, and says nothing about its parameters.
  const isUtility = (path: string): boolean => features.get(path)!.some(({ kind }) => kind === 'utility-folder');
  const kinds = Map.groupBy(blocked, isUtility).values();
  const sparedIn = new Map([...kinds].flatMap((paths) => [...sparedParameters(paths, [...kept], uses, ticks)]));
  return [...features].map(([path, all]) => {
    const spared = sparedIn.get(path) ?? [];
    const isOffered = ({ kind, parameter }: Feature): boolean =>
      kind === 'any-query' ? spared.length === 0 : parameter === undefined || !spared.includes(parameter);
    return { path, allowed: kept.has(path), features: all, offered: all.filter(isOffered) };
  });
}

const isWrong = ({ allowed, verdict }: Example): boolean => allowed !== verdict.allowed;

/** The file with the few, general rules that make every example hold for the bot. It throws where none can. */
export function* writeRulesFromExamples(
  file: RobotsFile,
  bot: Bot,
  marked: MarkedUrls,
  hints: ParameterHints = {},
): Task<Uint8Array> {
  assertEditable(file);
  if (bot.tokens.length === 0) throw new Error(describeIgnoring(bot));
  const wanted = readExamples(marked, bot.dialect, hints);
  let edited = withEdits(file, yield* tickedRules(file, bot, wanted, hints.ticks));
  for (let round = 0; ; round++) {
    yield;
    const match = createMatcher(edited, bot);
    const examples = wanted.map((example) => ({ ...example, verdict: match(example.path) }));
    const wrong = examples.filter(isWrong);
    if (edited.truncated) throw new Error('These rules would take the file over 500 KiB, where crawlers stop reading.');
    if (wrong.length === 0) {
      if (yield* keepsSettings(file, edited)) return edited.bytes;
      throw new Error(
        'These rules need a new group, which would change a bot’s Crawl-delay or signals. Add it by hand.',
      );
    }
    const edits = round < MOST_ROUNDS ? yield* editsFor(edited, bot, examples, wrong) : [];
    if (edits.length === 0) {
      const { path, allowed, verdict } = wrong[0]!;
      if (verdict.rule && isLocked(edited, verdict.rule))
        throw lockedError(edited, `decides ${quote(path)} with ${quote(verdict.rule.text)}`);
      const obstacle = verdict.rule
        ? `${quote(verdict.rule.text)} decides it, so narrow that rule first`
        : 'no rule can name it';
      throw new Error(
        `No rule ${allowed ? 'keeps' : 'blocks'} ${quote(path)} and lets the other examples hold: ${obstacle}.`,
      );
    }
    edited = withEdits(edited, edits);
  }
}

/** A URL's own star is a wildcard in a rule, so a rule that is made from one says that it reaches further. */
function linesFor(allowed: boolean, patterns: readonly string[], examples: readonly Wanted[]): string[] {
  const starred = examples.flatMap(({ path }) => /^[^*]*\*/.exec(path) ?? []);
  return patterns.map((pattern) => {
    const isWider = starred.some((start) => pattern.startsWith(start));
    return `${allowed ? 'Allow' : 'Disallow'}: ${pattern}${isWider ? ' # Covers other URLs too: * stands for any text' : ''}`;
  });
}

function addition(file: RobotsFile, bot: Bot, lines: readonly string[]): Edit[] {
  return lines.length > 0 ? [placeRules(file, bot, lines)] : [];
}

/** Each ticked parameter gets its rules, although another's may cover the same examples. */
function* tickedRules(
  file: RobotsFile,
  bot: Bot,
  wanted: readonly Wanted[],
  ticks: ParameterTicks = new Map(),
): Task<Edit[]> {
  const patterns: string[] = [];
  const match = createMatcher(file, bot);
  for (const [name] of [...ticks].filter(([, isTicked]) => isTicked)) {
    const examples = wanted.map((example) => ({
      ...example,
      offered: example.offered.filter(({ parameter }) => parameter === name),
      verdict: match(example.allowed ? example.path : withOnly(name, example.path)),
    }));
    patterns.push(...(yield* choosePatterns(examples, false, bot.dialect)));
  }
  return addition(file, bot, linesFor(false, patterns, wanted));
}

function* editsFor(file: RobotsFile, bot: Bot, examples: readonly Example[], wrong: readonly Example[]): Task<Edit[]> {
  const allowed = wrong.every((each) => each.allowed);
  const inTurn = wrong.filter((each) => each.allowed === allowed);
  // If a rule for exactly that URL gives the wrong verdict, it is reversed, since no rule as narrow could outrank it.
  const turned = inTurn.filter(
    ({ path, verdict }) => verdict.rule?.value === `${path}$` && !isLocked(file, verdict.rule),
  );
  if (turned.length > 0)
    return turned.map(({ path, verdict }) =>
      replacementOf(file, verdict.rule!.line, linesFor(allowed, [`${path}$`], turned)[0]!),
    );
  const patterns = yield* choosePatterns(examples, allowed, bot.dialect);
  if (patterns.length > 0) return addition(file, bot, linesFor(allowed, patterns, examples));

  // What is left is decided by rules that are longer than the URL.
  const shortened = shortenings(file, new Set(inTurn.flatMap(({ verdict }) => verdict.rule ?? [])));
  if (shortened.length > 0 && changesNothing(yield* effectOf(file, withEdits(file, shortened)))) return shortened;
  const narrowed = examples.map((example) => {
    const feature = example.verdict.pattern && narrowedTo(example.verdict.pattern, example.path);
    return { ...example, offered: feature ? [feature] : [] };
  });
  return addition(file, bot, linesFor(allowed, yield* choosePatterns(narrowed, allowed, bot.dialect), examples));
}
