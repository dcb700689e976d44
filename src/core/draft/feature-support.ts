import type { Verdict } from '../robots/matcher';
import { patternOf } from '../robots/path';
import type { Feature, FeatureKind } from './url-features';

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

export const isInFolder = ({ kind, patterns }: Feature): boolean =>
  kind === 'scoped-parameter' && patterns[0]!.includes('/*?');

function exemptsFolder(feature: Feature, { features, verdict }: Example): boolean {
  const everywhere = features.find(({ kind, parameter }) => kind === 'parameter' && parameter === feature.parameter);
  return (
    isInFolder(feature) && verdict.rule !== undefined && everywhere?.patterns.includes(verdict.rule.value) === true
  );
}

/** Whether the examples justify a rule for this feature, or merely happen to have it. */
export function isSupported(feature: Feature, examples: readonly Example[]): boolean {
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
