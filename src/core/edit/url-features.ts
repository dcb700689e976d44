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
}

/** In order of preference, as an expert would choose. */
export const FEATURE_KINDS = [
  'utility-folder',
  'page',
  'parameter',
  'folder',
  'ending',
  'segment',
  'scoped-ending',
  'scoped-segment',
  'scoped-parameter',
  'name-start',
  'name-end',
  'value',
  'any-query',
  'exact',
] as const;

export type FeatureKind = (typeof FEATURE_KINDS)[number];

/** Folders that sites block whole. An example in one suggests a rule for the folder, not for its parameters. */
const UTILITY_FOLDER =
  /^(admin|wp-admin|cart|basket|checkout|wishlist|account|my-account|login|search|api|private|tmp|cgi-bin)$/i;
/** File endings that pages of every kind have, which therefore make no useful rule. */
const PAGE_ENDING = /^\.(s?html?|php|aspx?|jsp|cfm|do)$/i;
/** Parameters that make copies of a page, and parameters that say which page it is. */
const COPYING_PARAMETER = /sess|^sid=|sort|order|^utm_|clid=|^ref=|filter|print|cart|reply/i;
const NAMING_PARAMETER = /^(p|page|paged|lang|cat|category|product|sku|title|(\w+_)?id)=/i;
const DEEPEST_FOLDER = 6;
const MOST_PARAMETERS = 20;

function feature(kind: FeatureKind, patterns: string[], preference = 0, place?: string): Feature {
  return { kind, patterns, key: patterns.join(' '), preference, place };
}

/** A parameter is matched whole and in any position, so that `size` never catches `pagesize`. */
function parameterPatterns(scope: string, text: string): string[] {
  const ends = text.endsWith('=') ? [''] : ['&', '$'];
  return ['?', '&'].flatMap((sign) => ends.map((end) => `${scope}*${sign}${text}${end}`));
}

function* folderFeatures(folders: readonly string[], segments: readonly string[]): Generator<Feature> {
  for (const [depth, folder] of folders.entries()) {
    const segment = segments[depth]!;
    yield feature(UTILITY_FOLDER.test(segment) ? 'utility-folder' : 'folder', [folder], depth);
    if (depth === 0 || !/\p{L}/u.test(segment)) continue;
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
    for (const scope of folders.slice(0, 2))
      yield feature('scoped-ending', [`${scope}*${ending}${end}`], -scope.length);
  }
  if (/\p{L}/u.test(name) && folders.length > 0) {
    yield feature('segment', [`/*/${name}${end}`], 0, parent);
    if (folders.length > 1) yield feature('scoped-segment', [`${folders[0]}*/${name}${end}`], 0, parent);
  }
  const start = /^[a-z]{3,}[-_]/i.exec(name)?.[0];
  if (start) yield feature('name-start', [parent + start], 1);
  if (start && folders.length > 0) yield feature('name-start', [`/*/${start}`]);
  const last = /[-_][a-z]{3,}(\.\w+)?$/i.exec(name)?.[0];
  if (last) yield feature('name-end', [`/*${last}${end}`], 0, path);
  for (const [key] of path.matchAll(/;\w+=/g)) yield feature('parameter', [`/*${key}`]);
}

function* queryFeatures(scopes: readonly string[], path: string, query: string): Generator<Feature> {
  for (const pair of new Set(query.split('&').filter(Boolean).slice(0, MOST_PARAMETERS))) {
    const key = pair.replace(/=.*/s, '=');
    const blame = Number(COPYING_PARAMETER.test(key)) - Number(NAMING_PARAMETER.test(key));
    yield feature('parameter', parameterPatterns('/', key), blame);
    for (const scope of path.endsWith('/') ? scopes : [...scopes, path])
      yield feature('scoped-parameter', parameterPatterns(scope, key), blame + 1 / scope.length);
    if (key !== pair) yield feature('value', parameterPatterns('/', pair), blame);
  }
  for (const scope of ['/', ...scopes]) yield feature('any-query', [`${scope}*?`], scope.length);
  yield feature('any-query', [`${path}?`], path.length + 1);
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
    ...(queryAt === -1 ? [] : queryFeatures(folders.slice(0, 2), path, url.slice(queryAt + 1))),
    feature('exact', [`${url}$`]),
  ];
}
