// Some addresses do something when they are requested: they confirm, unsubscribe, sign out or spend a one-time token.

const ACTION_STEP =
  /^(unsubscribe|unsub|opt[-_]?out|confirm(ation)?|verify|verification|activate|activation|reset|(password|pw)[-_]reset|reset[-_]password|magic[-_]?link|invite|invitations?|accept|approve|redeem|token|log[-_]?(out|off)|sign[-_]?out|delete|remove|cancel|add[-_]to[-_](cart|basket))(\.\w+)?$/i;
/** `logo@2x.png` is an image. */
const EMAIL = /[\w.+-]@(?!\dx\.)[\w-]+\.[a-z]{2,}/i;
const UUID = /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/i;
const LONG_HEX = /[\da-f]{16}/i;
/**
 * Splits text into words, abbreviations and numbers. Random text splits into many short runs, and real names into few.
 */
const RUNS = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;
const WORD = /^[A-Z]?[a-z]*[aeiouy][a-z]*$/;

const LONGER_THAN_WORDS = 32;
const LONG_TOKEN = 16;
const SHORT_TOKEN = 6;

/** Long words have vowels, and few of the letters that languages rarely use. */
function isUnpronounceable(letters: string): boolean {
  const share = (pattern: RegExp): number => (letters.match(pattern)?.length ?? 0) / letters.length;
  return share(/[aeiouy]/gi) < 0.2 || share(/[jqx]/gi) > 0.07 || /[^aeiouychs\d]{5}/i.test(letters);
}

function looksRandom(piece: string): boolean {
  const runs = piece.match(RUNS)?.length ?? 0;
  if (piece.length >= LONGER_THAN_WORDS) return true;
  if (piece.length < LONG_TOKEN) return piece.length >= SHORT_TOKEN && runs >= 4 && piece.length / runs < 2.6;
  return piece.length / runs < 3.5 || (runs >= 5 && /\d/.test(piece)) || isUnpronounceable(piece);
}

function mayBeSecret(step: string): boolean {
  if (EMAIL.test(step) || UUID.test(step) || LONG_HEX.test(step)) return true;
  const pieces = step.split(/[^A-Za-z\d]+/);
  // Beside words, a short code is a model's name or an article's number.
  const isSlug = pieces.filter((piece) => piece.length > 2 && WORD.test(piece)).length >= 2;
  return pieces.some((piece) => (!isSlug || piece.length >= LONG_TOKEN) && looksRandom(piece));
}

/** Decodes ASCII escapes. Other escapes spell words in other scripts, so they are treated as separators. */
const unescaped = (step: string): string =>
  step.replace(/%[0-7][\da-f]/gi, decodeURIComponent).replace(/%[\da-f]{2}/gi, ' ');

/** Why requesting this URL might do more than read a page. It goes by the path alone, and errs on the side of care. */
export function whyItMayAct(url: string): 'secret' | 'action' | undefined {
  const steps = new URL(url).pathname.split('/').map(unescaped);
  if (steps.some(mayBeSecret)) return 'secret';
  return steps.some((step) => ACTION_STEP.test(step)) ? 'action' : undefined;
}
