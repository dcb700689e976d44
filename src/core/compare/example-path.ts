import type { Dialect } from '../robots/dialect';
import { matchedPath } from '../robots/path';
import type { Budget } from './budget';
import { commonPaths, type Glob, HOLE } from './common-paths';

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

const WORDS = ['page', 'item'];
const CHARACTERS = [..."0123456789zqjkvwyabcdefghilmnoprstuZQJXKVWYABCDEFGHILMNOPRSTU-_.~/+,;=:@!&'()$*?"];

/** What completes the parameter that has begun. */
function restOfParameter(start: string, name: string): string {
  if (/[?&]$/.test(start)) return 'id=1';
  if (start.endsWith('=')) return '1';
  return /=[^&]*$/.test(start) ? '' : `${name}=1`;
}

/** What a real URL would have between two pieces that rules spell out. `next` is undefined at the end. */
function likelyBetween(start: string, next: string | undefined, word: string): string {
  const isInQuery = start.includes('?');
  const last = start.at(-1)!;
  const name = /([/_+-]|%2b)$/i.test(start.slice(-3)) ? word : '';
  const rest = isInQuery ? restOfParameter(start, name) : name;
  if (next === undefined) return last === '/' && word === WORDS[0] ? '' : rest;
  if (next.startsWith('&')) return isInQuery ? rest : `${rest}?id=1`;
  if (/^([\w-]+=|utm_|sort_by|\w*sess(ion)?_?id)/i.test(next)) {
    if (isInQuery) return /[?&]/.test(last) ? '' : `${rest}&`;
    return `${rest}?`;
  }
  if (/^\.\w/.test(next)) {
    if (isInQuery) return /[?&]/.test(last) ? `file=${word}` : last === '=' ? word : '';
    return /\.\w+$/.test(start) ? `?file=${word}` : name;
  }
  if (isInQuery) return '';
  if (!/^[a-z\d]/i.test(next)) return name;
  if (/[a-z\d]/i.test(last)) return '/';
  // With nothing in its place, the example would hide that the rule has a wildcard.
  return word === WORDS[0] ? `${word}/` : `${word}-`;
}

function likelyPath(path: string, word: string): string {
  const [first, ...pieces] = path.split(/\0+/);
  const isEnd = (piece: string, at: number): boolean => piece === '' && at === pieces.length - 1;
  return pieces.reduce(
    (start, piece, at) => start + likelyBetween(start, isEnd(piece, at) ? undefined : piece, word) + piece,
    first!,
  );
}

/**
 * Real paths made by filling a general path's holes, the most likely first. Each must be tested, since the filling
 * may match another rule.
 */
function* fillings(path: string): Generator<string> {
  if (!path.includes(HOLE)) return yield path;
  for (const word of WORDS) yield likelyPath(path, word);
  if (path.endsWith(HOLE))
    for (const end of ['/page', '-2', '?id=1']) yield likelyPath(path.slice(0, -1), WORDS[0]!) + end;
  for (const word of WORDS) yield path.replaceAll(HOLE, word);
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
