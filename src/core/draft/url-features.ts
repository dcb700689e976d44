import { matches, type Pattern, readWildcards } from '../robots/pattern';
import { isFacetName, pairsOf, roleByName } from './parameters';

/** Something that URLs have in common, and the patterns that say it. */
export interface Feature {
  kind: FeatureKind;
  patterns: string[];
  /** The same for every URL that has this feature. */
  key: string;
  /** Among features of one kind that cover as much, the higher is the one to write. */
  preference: number;
  /** For a feature that can stand anywhere: what comes before it in this URL. */
  place?: string;
  /** The query parameter that it is about. */
  parameter?: string;
}

/** In order of preference, as an expert would choose. */
export const FEATURE_KINDS = [
  'utility-folder',
  'page',
  'parameter',
  'path-facet',
  'folder',
  'ending',
  'segment',
  'scoped-ending',
  'scoped-segment',
  'scoped-parameter',
  'naming-parameter',
  'name-start',
  'name-end',
  'value',
  'any-query',
  'exact',
  'narrowed',
] as const;

export type FeatureKind = (typeof FEATURE_KINDS)[number];

/** Folders that sites block whole. An example in one suggests a rule for the folder, not for its parameters. */
const UTILITY_FOLDER =
  /^(admin|wp-admin|cart|basket|checkout|wishlist|account|my-account|login|search|api|private|tmp|cgi-bin)$/i;
/** File endings that pages of every kind have, which therefore make no useful rule. */
const PAGE_ENDING = /^\.(s?html?|php|aspx?|jsp|cfm|do)$/i;
const DEEPEST_FOLDER = 6;

function feature(kind: FeatureKind, patterns: string[], preference = 0, place?: string): Feature {
  return { kind, patterns, key: patterns.join(' '), preference, place };
}

/** A parameter is matched whole and in any position, so that `size` never catches `pagesize`. */
function parameterPatterns(starts: readonly string[], text: string): string[] {
  const ends = text.endsWith('=') ? [''] : ['&', '$'];
  return starts.flatMap((start) => ends.map((end) => start + text + end));
}

const inFolder = (folder: string): string[] => [`${folder}*?`, `${folder}*&`];
const onPage = (path: string): string[] => [`${path}?`, `${path}?*&`];

/** A filter that is written into the path, as in /shoes/color-red/. */
function* facetFeatures(parent: string, segment: string): Generator<Feature> {
  const [start, name] = /^([a-z]+)[-_](?=.)/i.exec(segment) ?? [];
  if (name && isFacetName(name)) yield feature('path-facet', [`/*/${start}`], 0, `${parent}${segment}`);
}

function* folderFeatures(folders: readonly string[], segments: readonly string[]): Generator<Feature> {
  for (const [depth, folder] of folders.entries()) {
    const segment = segments[depth]!;
    yield feature(UTILITY_FOLDER.test(segment) ? 'utility-folder' : 'folder', [folder], depth);
    if (depth === 0 || !/\p{L}/u.test(segment)) continue;
    yield* facetFeatures(folders[depth - 1]!, segment);
    yield feature('segment', [`/*/${segment}/`], 0, folders[depth - 1]);
    if (depth > 1) yield feature('scoped-segment', [`${folders[0]}*/${segment}/`], 0, folders[depth - 1]);
  }
}

/** `end` is what follows the name: `$`, or the `?` of a query. */
function* nameFeatures(folders: readonly string[], parent: string, name: string, end: string): Generator<Feature> {
  const path = parent + name;
  yield feature(UTILITY_FOLDER.test(name) ? 'utility-folder' : 'page', [`${path}$`, `${path}?`]);
  const ending = /\.[a-z\d]{2,5}$/i.exec(name)?.[0];
  if (ending && !PAGE_ENDING.test(ending)) {
    yield feature('ending', [`/*${ending}${end}`], 0, folders[0] ?? path);
    for (const scope of folders) yield feature('scoped-ending', [`${scope}*${ending}${end}`], -scope.length);
  }
  if (/\p{L}/u.test(name) && folders.length > 0) {
    yield feature('segment', [`/*/${name}${end}`], 0, parent);
    if (folders.length > 1) yield feature('scoped-segment', [`${folders[0]}*/${name}${end}`], 0, parent);
  }
  if (folders.length > 0) yield* facetFeatures(parent, name);
  const start = /^[a-z]{3,}[-_]/i.exec(name)?.[0];
  if (start) yield feature('name-start', [parent + start], 1);
  if (start && folders.length > 0) yield feature('name-start', [`/*/${start}`]);
  const last = /[-_][a-z]{3,}(\.\w+)?$/i.exec(name)?.[0];
  if (last) yield feature('name-end', [`/*${last}${end}`], 0, path);
  for (const [key] of path.matchAll(/;\w+=/g)) yield feature('parameter', [`/*${key}`]);
}

function* queryFeatures(folders: readonly string[], path: string, url: string): Generator<Feature> {
  for (const { name, pair } of pairsOf(url)) {
    const key = pair.replace(/=.*/s, '=');
    const role = roleByName(name, path);
    const blame = role === 'copies' ? 1 : role ? -1 : 0;
    const about = (kind: FeatureKind, starts: string[], text: string, preference: number): Feature => ({
      ...feature(kind, parameterPatterns(starts, text), preference),
      parameter: name,
    });
    yield about(role === 'names' ? 'naming-parameter' : 'parameter', inFolder('/'), key, blame);
    for (const folder of folders) yield about('scoped-parameter', inFolder(folder), key, blame + 1 / folder.length);
    if (!path.endsWith('/')) yield about('scoped-parameter', onPage(path), key, blame + 1 / path.length);
    if (key !== pair) yield about('value', inFolder('/'), pair, blame);
  }
  for (const scope of ['/', ...folders.slice(0, 2)]) yield feature('any-query', [`${scope}*?`], scope.length);
  yield feature('any-query', [`${path}?`], path.length + 1);
}

/** The way to beat a wildcard rule that is longer than the URL: that rule, continued to the URL's end. */
export function narrowedTo(rival: Pattern, path: string): Feature | undefined {
  const starts: number[] = [];
  if (rival.anchored || rival.pieces.length < 2 || !matches(rival, path, starts)) return undefined;
  const rest = path.slice(starts.at(-1)! + rival.pieces.at(-1)!.length);
  const pattern = `${rival.pieces.join('*')}${rest}$`.replace(/\*+/g, '*').replace('*$', '$');
  return /[^/*$]/.test(pattern) && matches(readWildcards(pattern), path) ? feature('narrowed', [pattern]) : undefined;
}

export function featuresOf(url: string): Feature[] {
  const queryAt = url.indexOf('?');
  const path = queryAt === -1 ? url : url.slice(0, queryAt);
  const segments = path.split('/').slice(1);
  const name = segments.pop()!;
  const folders = segments.slice(0, DEEPEST_FOLDER).map((_, at) => `/${segments.slice(0, at + 1).join('/')}/`);
  return [
    ...folderFeatures(folders, segments),
    ...nameFeatures(folders, path.slice(0, path.length - name.length), name, queryAt === -1 ? '$' : '?'),
    ...(queryAt === -1 ? [] : queryFeatures(folders, path, url)),
    feature('exact', [`${url}$`]),
  ];
}
