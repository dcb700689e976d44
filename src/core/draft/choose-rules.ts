// Which features of the examples justify a rule, and the greedy choice among them.
import { getOrInsertComputed } from '../get-or-insert';
import type { Dialect } from '../robots/dialect';
import type { Verdict } from '../robots/matcher';
import { patternOf } from '../robots/path';
import { matches, readWildcards } from '../robots/pattern';
import type { Task } from '../task';
import { FEATURE_KINDS, type Feature, type FeatureKind } from './url-features';

export interface Example {
  path: string;
  /** The verdict that it is to have. */
  allowed: boolean;
  features: Feature[];
  /** The features that a rule for it may be about. */
  offered: Feature[];
  /** What decides it in the file as it stands. */
  verdict: Verdict;
}

/** Features that may be the real reason why the examples in a folder were marked, rather than the folder itself. */
const TRAITS: FeatureKind[] = ['ending', 'segment', 'name-end', 'path-facet'];
const LANGUAGE_FOLDER = /^\/[a-z]{2}([-_][a-z]{2})?\/$/i;

/** At how many different positions the examples have this feature. */
function spreadOf({ key }: Feature, examples: readonly Example[]): number {
  return new Set(examples.map(({ features }) => features.find((each) => each.key === key)!.place)).size;
}

/**
 * The examples in a folder that nothing narrower explains: not a query, a utility page or a feature that most share.
 */
function unexplained(folder: string, examples: readonly Example[]): Example[] {
  const plain = examples.filter(
    ({ path, features }) =>
      !/[?;]/.test(path) && !features.some(({ kind, key }) => kind === 'utility-folder' && key.length > folder.length),
  );
  const traits = plain.flatMap((example) =>
    example.features.filter(({ kind }) => TRAITS.includes(kind)).map((trait) => ({ trait, example })),
  );
  const explained = new Set<Example>();
  for (const holders of Map.groupBy(traits, ({ trait }) => trait.key).values()) {
    const { trait } = holders[0]!;
    const sharing = holders.map(({ example }) => example);
    if (sharing.length <= plain.length / 2 || (trait.kind !== 'ending' && !isSupported(trait, sharing))) continue;
    for (const example of sharing) explained.add(example);
  }
  return plain.filter((example) => !explained.has(example));
}

/**
 * Whether the examples justify a rule for the whole folder. That takes two pages or three subfolders, and more for a
 * language's folder.
 */
function speakForFolder(folder: string, examples: readonly Example[]): boolean {
  if (examples.some(({ path }) => path === folder)) return true;
  const sizes = new Map<string, number>();
  for (const { path, allowed } of unexplained(folder, examples)) {
    const [child, below] = path.slice(folder.length).split('/');
    // A page that must stay allowed is enough to justify allowing its folder.
    if (allowed && below === undefined) return true;
    sizes.set(child!, (sizes.get(child!) ?? 0) + 1);
  }
  if (LANGUAGE_FOLDER.test(folder)) return sizes.size > 4;
  return sizes.size > 2 || (sizes.size === 2 && [...sizes.values()].every((size) => size === 1));
}

/**
 * Whether an Allow rule for the feature would be a true exception: narrower than the rule it beats, not cancelling it.
 */
function isExceptionFor({ path, verdict }: Example, { kind, patterns }: Feature): boolean {
  const beaten = (verdict.rule ? patternOf(verdict.rule) : '').replace(/\*+$/, '');
  if (kind === 'utility-folder' && path !== patterns[0]!.replace(/\$$/, '')) return false;
  return patterns[0]!.startsWith(beaten.replace(/[*$].*/, '')) && !patterns.some((each) => beaten.startsWith(each));
}

const isInFolder = ({ kind, patterns }: Feature): boolean =>
  kind === 'scoped-parameter' && patterns[0]!.includes('/*?');

function exemptsFolder(feature: Feature, { features, verdict }: Example): boolean {
  const everywhere = features.find(({ kind, parameter }) => kind === 'parameter' && parameter === feature.parameter);
  return (
    isInFolder(feature) && verdict.rule !== undefined && everywhere?.patterns.includes(verdict.rule.value) === true
  );
}

/** Whether the examples justify a rule for this feature, or merely happen to have it. */
function isSupported(feature: Feature, examples: readonly Example[]): boolean {
  const [first] = examples;
  if (!first || feature.kind === 'exact' || feature.kind === 'narrowed') return first !== undefined;
  if (first.allowed && !examples.every((example) => isExceptionFor(example, feature))) return false;
  switch (feature.kind) {
    case 'utility-folder':
      return true;
    case 'folder':
      return speakForFolder(feature.key, examples);
    case 'page':
      return examples.length > 1 && examples.some(({ path }) => !path.includes('?'));
    case 'ending':
    case 'segment':
    case 'path-facet':
    case 'scoped-segment':
      return spreadOf(feature, examples) > 1;
    case 'name-start':
    case 'name-end':
      return examples.length > 2;
    case 'value':
      // A parameter with a numeric value names a single page, so one such example is not enough.
      return examples.length > 1 || (!first.allowed && !/=.*\d/.test(feature.patterns[0]!));
    case 'scoped-parameter':
      // One URL to keep is enough to exempt its folder from the rule for that very parameter.
      return examples.length > 1 || !first.allowed || exemptsFolder(feature, first);
    default:
      return examples.length > 1 || !first.allowed;
  }
}

interface Candidate {
  feature: Feature;
  /** The examples whose verdict this rule would correct. */
  targets: Example[];
  /** The examples that it matches but that should get the opposite verdict. */
  opposed: Example[];
  /** What each target counts for: less where the rule needs exceptions. */
  share: number;
  /** An upper bound on what choosing it can still gain. */
  worth: number;
}

const FOLDER_KINDS: FeatureKind[] = ['utility-folder', 'folder'];
const NAME_KINDS: FeatureKind[] = ['path-facet', 'segment', 'scoped-segment', 'name-start', 'name-end'];
const WILDCARD_KINDS: FeatureKind[] = [...NAME_KINDS, 'ending', 'scoped-ending', 'narrowed'];
const UNFIT_FOR_EXCEPTIONS: FeatureKind[] = [...NAME_KINDS, 'page'];

/** An exception costs a rule and some clarity, so a rule with exceptions must cover this many examples for each. */
const WORTH_OF_AN_EXCEPTION = 2;
const MOST_EXCEPTIONS = 4;

const hasFeature = ({ features }: Example, { key }: Feature): boolean => features.some((each) => each.key === key);

function candidatesFor(wrong: readonly Example[], opposite: readonly Example[]): Map<string, Candidate> {
  const candidates = new Map<string, Candidate>();
  for (const example of wrong) {
    for (const feature of example.offered) {
      const create = (): Candidate => ({ feature, targets: [], opposed: [], share: 0, worth: 0 });
      const { targets } = getOrInsertComputed(candidates, feature.key, create);
      if (targets.at(-1) !== example) targets.push(example);
    }
  }
  for (const example of opposite) {
    for (const feature of example.features) candidates.get(feature.key)?.opposed.push(example);
  }
  return candidates;
}

/**
 * Whether a parameter is kept only in folders of its own, as `color` is on products, and blocked in several places
 * elsewhere. Its values are then chance, unless one of them tells the URLs to block from the rest.
 */
function isKeptByFolder({ feature, targets, opposed }: Candidate): boolean {
  const about = ({ features }: Example, fits: (each: Feature) => boolean): string[] =>
    features.filter((each) => each.parameter === feature.parameter && fits(each)).map(({ key }) => key);
  const scopesOf = (example: Example): string[] => about(example, ({ kind }) => kind === 'scoped-parameter');
  const blockedIn = new Set(targets.flatMap(scopesOf));
  const keptIn = new Set(opposed.flatMap(scopesOf));
  const exempt = new Set(opposed.map((example) => about(example, isInFolder).find((key) => !blockedIn.has(key))));
  const valuesOf = (example: Example): string[] => about(example, ({ kind }) => kind === 'value');
  const values = new Set(targets.flatMap(valuesOf));
  const fitsOneValue = values.size === 1 && !opposed.flatMap(valuesOf).some((key) => values.has(key));
  const fitsOneScope = scopesOf(targets[0]!).some(
    (key) => !keptIn.has(key) && targets.every((example) => scopesOf(example).includes(key)),
  );
  const fewExceptions = !exempt.has(undefined) && exempt.size < targets.length && exempt.size <= MOST_EXCEPTIONS;
  return fewExceptions && !fitsOneValue && !fitsOneScope;
}

/** How many exception rules the opposed examples would need, or undefined if they need too many. */
function exceptionsTo(candidate: Candidate, allowed: boolean): number | undefined {
  const { feature, targets, opposed } = candidate;
  if (opposed.length === 0) return 0;
  if (allowed) return undefined;
  // Rules for single values or pages would leave the facet open, however few they are.
  if (feature.kind === 'parameter') return isKeptByFolder(candidate) ? 0 : undefined;
  // A utility folder is blocked whole, however few examples lie in it.
  if (feature.kind === 'utility-folder' && opposed.length < targets.length && opposed.length <= MOST_EXCEPTIONS)
    return 0;
  if (!FOLDER_KINDS.includes(feature.kind) || targets.length < 2 * WORTH_OF_AN_EXCEPTION) return undefined;
  const shared = new Set(targets.flatMap(({ features }) => features.map(({ key }) => key)));
  let left = opposed;
  for (let rules = 1; rules <= MOST_EXCEPTIONS; rules++) {
    const { path, features } = left[0]!;
    const own = features.find(({ key, kind }) => !shared.has(key) && !UNFIT_FOR_EXCEPTIONS.includes(kind));
    const isRare = path === feature.key || targets.length >= 10 * opposed.length;
    if (!own || (own.kind === 'exact' && !isRare)) break;
    left = left.filter((example) => !hasFeature(example, own));
    if (left.length === 0) return rules;
  }
  return undefined;
}

/** A wildcard can match an example that does not have its feature, as `/*.pdf$` does `/get?file=a.pdf`. */
function strays({ feature, opposed }: Candidate, opposite: readonly Example[]): boolean {
  if (opposed.length > 0 || !WILDCARD_KINDS.includes(feature.kind)) return false;
  const wildcards = feature.patterns.map(readWildcards);
  return opposite.some(
    (example) => wildcards.some((each) => matches(each, example.path)) && !hasFeature(example, feature),
  );
}

/** The fewest and most general patterns that give the examples of one kind their verdict. */
export function* choosePatterns(
  examples: readonly Example[],
  allowed: boolean,
  { countsWildcards }: Dialect,
): Task<string[]> {
  const open = new Set(examples.filter((each) => each.allowed === allowed && each.verdict.allowed !== allowed));
  const opposite = examples.filter((each) => each.allowed !== allowed);
  const toBeat = ({ verdict }: Example): number => (verdict.pattern?.length ?? 0) + (allowed ? 0 : 1);
  const lengthOf = ({ patterns }: Feature): number =>
    (countsWildcards ? patterns[0]! : patterns[0]!.replace(/\*|\$$/g, '')).length;

  const inOrder: Candidate[] = [];
  for (const candidate of candidatesFor([...open], opposite).values()) {
    yield;
    const { feature, targets } = candidate;
    const length = lengthOf(feature);
    candidate.targets = targets.filter((each) => toBeat(each) <= length);
    // An example is not at risk from this candidate if a longer rule already gives it the right verdict.
    candidate.opposed = candidate.opposed.filter(
      (each) => each.verdict.allowed !== each.allowed || toBeat(each) <= length,
    );
    if (!isSupported(feature, candidate.targets)) continue;
    const exceptions = exceptionsTo(candidate, allowed);
    if (exceptions === undefined) continue;
    // "Any query" catches parameters that nobody has seen, so it must save many rules.
    candidate.share = (feature.kind === 'any-query' ? 0.125 : 1) / (1 + WORTH_OF_AN_EXCEPTION * exceptions);
    candidate.worth = candidate.targets.length * candidate.share;
    inOrder.push(candidate);
  }
  inOrder.sort(
    ({ feature: a }, { feature: b }) =>
      FEATURE_KINDS.indexOf(a.kind) - FEATURE_KINDS.indexOf(b.kind) || b.preference - a.preference,
  );

  const patterns: string[] = [];
  for (let bar = Number.POSITIVE_INFINITY; bar > 0 && open.size > 0; ) {
    let nextBar = 0;
    for (const candidate of inOrder) {
      const { feature, share } = candidate;
      if (candidate.worth >= bar) {
        yield;
        candidate.targets = candidate.targets.filter((each) => open.has(each));
        candidate.worth = isSupported(feature, candidate.targets) ? candidate.targets.length * share : 0;
      }
      if (candidate.worth >= bar) {
        candidate.worth = 0;
        if (strays(candidate, opposite)) continue;
        patterns.push(...feature.patterns);
        for (const each of candidate.targets) open.delete(each);
      }
      nextBar = Math.max(nextBar, candidate.worth);
    }
    bar = nextBar;
  }
  return patterns;
}
