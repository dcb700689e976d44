import { getOrInsertComputed } from '../get-or-insert';
import { type Dialect, GOOGLE_PARSER, matchingKey } from './dialect';
import { type Group, memoPerFile, type RobotsFile, type Rule, rulesKey } from './file';
import { addPatterns, bestMatch, outranks, type Pattern, patternKey } from './pattern';
import { indexPatterns, type PatternIndex } from './pattern-index';
import type { Selection } from './select-groups';

/** Building the index costs about as much as this many scans of the rules. */
const SCANS_BEFORE_INDEX = 10;

const [DOLLAR, PERCENT, STAR, SLASH, LETTER_I] = [0x24, 0x25, 0x2a, 0x2f, 0x69] as const;

/**
 * Whether a matching path may lack this byte of the rule, because it is an anchor or some dialect spells it
 * differently.
 */
function isLoose(byte: number, rule: Rule, at: number): boolean {
  if (byte === DOLLAR || byte === PERCENT || byte >= 0x80) return true;
  // The path may be the folder of an allowed index.html.
  return byte === LETTER_I && rule.field === 'allow' && rule.bytes[at - 1] === SLASH;
}

/** Whether the rule, in some dialect, may match a path that starts with this text. */
export function mayStartAs(rule: Rule, start: string): boolean {
  const { bytes, valueStart, valueEnd } = rule;
  for (let at = valueStart; at < valueEnd && at - valueStart < start.length; at++) {
    if (bytes[at] === STAR || isLoose(bytes[at]!, rule, at)) return true;
    if (bytes[at] !== start.charCodeAt(at - valueStart)) return false;
  }
  return true;
}

/**
 * A quick test on raw bytes that rules out most rules without decoding them. A rule's literal bytes must start the path
 * up to the first wildcard, and follow in order after it.
 */
function mayMatch(rule: Rule, path: string): boolean {
  const { bytes, valueStart, valueEnd } = rule;
  let place = 0;
  let isPastStar = false;
  for (let at = valueStart; at < valueEnd; at++) {
    const byte = bytes[at]!;
    if (isLoose(byte, rule, at)) return true;
    if (byte === STAR) {
      // Searching a long path byte by byte would cost more than it saves.
      if (path.length > 256) return true;
      isPastStar = true;
      continue;
    }
    while (isPastStar && place < path.length && path.charCodeAt(place) !== byte) place++;
    if (place === path.length || path.charCodeAt(place++) !== byte) return false;
  }
  return true;
}

/** The patterns of these groups; with a path, only those that might match it. */
export function patternsOf(
  groups: readonly Pick<Group, 'rules'>[],
  dialect: Dialect = GOOGLE_PARSER,
  path?: string,
): Pattern[] {
  const patterns: Pattern[] = [];
  for (const group of groups) {
    for (const rule of group.rules)
      if (path === undefined || mayMatch(rule, path)) addPatterns(rule, dialect, patterns);
  }
  return patterns;
}

/** By `patternKey`. A repeat of an earlier rule never decides, and is left out. */
export function distinctPatterns(patterns: readonly Pattern[]): Map<string, Pattern> {
  const distinct = new Map<string, Pattern>();
  for (const pattern of patterns) {
    const key = patternKey(pattern);
    if (!distinct.has(key)) distinct.set(key, pattern);
  }
  return distinct;
}

/** The rules of some groups. The first few questions are answered by a scan, and later ones through an index. */
export class RuleSet {
  /** How many patterns have been tried so far. Searches charge this to their budget. */
  tries = 0;
  private scans = 0;
  private searches = 0;
  private distinct?: Map<string, Pattern>;
  private index?: PatternIndex;
  private lastPath?: string;
  private lastWinner?: Pattern;

  constructor(
    readonly groups: readonly Pick<Group, 'rules'>[],
    readonly dialect: Dialect,
  ) {}

  get patterns(): ReadonlyMap<string, Pattern> {
    this.distinct ??= distinctPatterns(patternsOf(this.groups, this.dialect));
    return this.distinct;
  }

  get isCompiled(): boolean {
    return this.distinct !== undefined;
  }

  /** Whether one of its patterns has the same `patternKey`. Such a one matches the pattern's own text. */
  has(pattern: Pattern, key: string): boolean {
    if (this.distinct || this.searches++ >= SCANS_BEFORE_INDEX) return this.patterns.has(key);
    return patternsOf(this.groups, this.dialect, pattern.pieces.join('')).some((each) => patternKey(each) === key);
  }

  /** Those of `patterns` that might match the path. */
  candidatesOn(path: string): Pattern[][] {
    this.index ??= indexPatterns([...this.patterns.values()]);
    return this.index(path);
  }

  /**
   * The winning pattern. The last answer is kept, since bots that share these rules ask about the same path in turn.
   */
  winnerOn(path: string): Pattern | undefined {
    if (path === this.lastPath) return this.lastWinner;
    const scans = !this.index && this.scans++ < SCANS_BEFORE_INDEX;
    const candidates = scans ? [patternsOf(this.groups, this.dialect, path)] : this.candidatesOn(path);
    for (const patterns of candidates) this.tries += patterns.length;
    this.lastPath = path;
    this.lastWinner = bestMatch(candidates, path);
    return this.lastWinner;
  }
}

export function winnerAmong(ruleSets: readonly RuleSet[], path: string): Pattern | undefined {
  let winner: Pattern | undefined;
  for (const ruleSet of ruleSets) {
    const best = ruleSet.winnerOn(path);
    if (best && outranks(best, winner)) winner = best;
  }
  return winner;
}

/** The rules that one agent follows in one file. They are held in parts, which other agents can share. */
export interface EffectiveRules {
  /** Agents that follow the same lines in the same way share one object, and so one id. */
  id: number;
  dialect: Dialect;
  parts: RuleSet[];
}

/** A group this large is matched on its own, so that bots which also have other groups can share the work. */
const LARGE_GROUP = 200;
const MOST_LARGE_GROUPS = 8;

function inParts(groups: readonly Group[]): (readonly Group[])[] {
  if (groups.length < 2) return [groups];
  const large = groups
    .filter(({ rules }) => rules.length >= LARGE_GROUP)
    .sort((a, b) => b.rules.length - a.rules.length)
    .slice(0, MOST_LARGE_GROUPS);
  return [...large.map((group) => [group]), groups.filter((group) => !large.includes(group))];
}

const ruleSetsOf = memoPerFile<string, RuleSet>();
const effectiveRulesIn = memoPerFile<string, EffectiveRules>();
/** Caches the key of an array of groups, since thousands of bots may fall back to the same thousands of `*` groups. */
const keysOf = memoPerFile<readonly Group[], string>();
let lastId = 0;

export function effectiveRulesOf(file: RobotsFile, { groups, dialect }: Selection): EffectiveRules {
  const matching = matchingKey(dialect);
  const rules =
    groups.length > 1 ? getOrInsertComputed(keysOf(file), groups, () => rulesKey(groups)) : rulesKey(groups);
  return getOrInsertComputed(effectiveRulesIn(file), `${matching} ${rules}`, () => ({
    id: ++lastId,
    dialect,
    parts: inParts(groups).map((part) =>
      getOrInsertComputed(ruleSetsOf(file), `${matching} ${rulesKey(part)}`, () => new RuleSet(part, dialect)),
    ),
  }));
}
