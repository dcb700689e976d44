import type { Dialect } from '../robots/dialect';
import { matchedPath } from '../robots/path';
import type { Budget } from './budget';
import type { Glob } from './common-paths';
import { commonPaths, HOLE } from './common-paths';

/** What browsers and crawlers escape anywhere in a URL. */
const NEVER_SENT = /[^\0!#-;=?-~]/;

/** A browser changes these signs before the query, so an example is better with them inside it. */
const CHANGED_IN_PATH = /^[^?]*[{}`\\^]/;

/** The forms in which a general path can be sent, if any. A raw `|` may need a hole before it to start the query. */
function sendableForms(path: string, dialect: Dialect): string[] {
  if (NEVER_SENT.test(path)) return [];
  const isSendable = (form: string): boolean => matchedPath(form, dialect) === form;
  if (isSendable(path) && !CHANGED_IN_PATH.test(path)) return [path];
  const inQuery = [...path.matchAll(/\0/g)].map(({ index }) => `${path.slice(0, index)}${HOLE}?${path.slice(index)}`);
  return [...inQuery, path].filter(isSendable);
}

const WORDS = ['example', 'page', 'x'];
const CHARACTERS = [..."0123456789zqjkvwyabcdefghilmnoprstuZQJXKVWYABCDEFGHILMNOPRSTU-_.~/+,;=:@!&'()$*?"];

/**
 * Real paths made by filling a general path's holes, the most readable first. Each must be tested, since the filling
 * may match another rule.
 */
function* fillings(path: string): Generator<string> {
  if (!path.includes(HOLE)) return yield path;
  const endsOpen = path.endsWith(HOLE);
  const body = endsOpen ? path.slice(0, -1) : path;
  // After a folder or a name, a query needs nothing before it.
  if (endsOpen) yield body.replace(/\0(?=\?)/g, '').replaceAll(HOLE, WORDS[0]!);
  for (const word of WORDS)
    yield body.replaceAll(HOLE, word) + (endsOpen ? (/[a-z\d]$/i.test(body) ? `-${word}` : word) : '');
  yield path.replaceAll(HOLE, '');
  for (const character of CHARACTERS) {
    yield path.replaceAll(HOLE, character);
    // A longer filling, in case a rule that ends in $ matches the short one.
    yield path.replaceAll(HOLE, character.repeat(9));
  }
}

/** A general path passed the test, but the rules spell out every character that could fill its holes. */
export const NO_EXAMPLE = Symbol('no example');

/** A real path that both globs match and that passes the test. Undefined if there is none, or the budget ends. */
export function exampleFor(
  a: Glob,
  b: Glob,
  passes: (path: string) => boolean,
  dialect: Dialect,
  budget: Budget,
): string | typeof NO_EXAMPLE | undefined {
  let otherwise: typeof NO_EXAMPLE | undefined;
  for (const common of commonPaths(a, b, budget)) {
    for (const general of sendableForms(common, dialect).filter(passes)) {
      for (const path of fillings(general)) if (matchedPath(path, dialect) === path && passes(path)) return path;
      otherwise = NO_EXAMPLE;
    }
  }
  return otherwise;
}
