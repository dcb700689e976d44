// Some addresses do something when they are requested: they confirm, unsubscribe, sign out or spend a one-time token.
import { originOf } from './web-url';

const ACTION_STEP =
  /^(unsubscribe|unsub|opt[-_]?out|confirm(ation)?|verify|verification|activate|activation|reset|(password|pw)[-_]reset|reset[-_]password|magic[-_]?link|invite|invitations?|accept|approve|redeem|token|log[-_]?(out|off)|sign[-_]?(out|off)|delete|remove|cancel|add[-_]to[-_](cart|basket))(\.\w+)?$/i;
/** Logging out, unsubscribing, adding and deleting in other languages. */
const FOREIGN_ACTION_STEP =
  /^(abmelden|ausloggen|abbestellen|hinzufuegen|entfernen|loeschen|(se-)?deconnexion|desinscription|ajouter|supprimer|cerrar[-_]sesion|salir|anadir|agregar|eliminar|esci|disconnetti|aggiungi|rimuovi|sair|adicionar|uitloggen|afmelden|toevoegen|verwijderen|wyloguj|logga[-_]ut)(\.\w+)?$/i;
/** Shops change a cart at such paths. Shopify's `/cart/123:1` fills one. */
const CART_ACTION =
  /\/(cart|basket|bag|wishlist|(product_)?compare)(\/index)?\/((add|change|update|clear)([/.]|$)|\d+:\d)/i;
const ACTION_WITH_QUERY = /\/(vote|like|rate|add|subscribe)(\/|\.\w+)?$/i;
/** A word of a parameter's name, or of a command, that says that something is done. */
const ACTION_WORD =
  /(^|[\W_])(add(ed)?[-_ ]?to[-_ ]?\w+|add[-_ ]?(item|product|cart)|(log|sign)[-_ ]?(out|off)|del(ete)?|remove|trash|(empty|clear)[-_ ]?(cart|basket)|cancel|(un)?subscribe|unsub|opt[-_ ]?out|confirm|verify|(de)?activate|approve|redeem|reorder|order[-_ ]again|vote|(apply[-_ ])coupon)($|[\W_])/i;
/** The value of these says what to do. */
const COMMAND_NAME = /^(.*action|act|do|cmd|op|task|mode|route|controller|method|wc-ajax|wc-api)$/i;
const BARE_COMMAND = /(^|[\W_])(add|buy|update|clear|reset|save|send)($|[\W_])/i;
const SECRET_NAME =
  /token|nonce|secret|passw(or)?d|csrf|xsrf|sess(ion)?[-_]?id|(^|[\W_])(key|apikey|auth|otp|jwt|sig|signature|sid|pwd)$/i;
/** Advertisers' click ids look random, and open nothing. */
const TRACKING_NAME = /^(utm_\w+|\w*clid|[gw]braid|srsltid|gad_\w+|_g[al])$/i;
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
  if (UUID.test(step) || LONG_HEX.test(step)) return true;
  const pieces = step.split(/[^A-Za-z\d]+/);
  // Beside words, a short code is a model's name or an article's number.
  const isSlug = pieces.filter((piece) => piece.length > 2 && WORD.test(piece)).length >= 2;
  return pieces.some((piece) => (!isSlug || piece.length >= LONG_TOKEN) && looksRandom(piece));
}

/** Decodes ASCII escapes. Other escapes spell words in other scripts, so they are treated as separators. */
const unescaped = (step: string): string =>
  step.replace(/%[0-7][\da-f]/gi, decodeURIComponent).replace(/%[\da-f]{2}/gi, ' ');

const isTracking = ([name]: [string, string]): boolean => TRACKING_NAME.test(name);
const namesSecret = ([name, value]: [string, string]): boolean =>
  (value !== '' && SECRET_NAME.test(name)) || EMAIL.test(value || name);

/** `removeItem` is two words. */
const inWords = (text: string): string => text.replace(/([a-z])([A-Z])/g, '$1 $2');

const namesAction = ([name, value]: [string, string]): boolean =>
  ACTION_WORD.test(inWords(name)) ||
  /^(add|mylogout)$/i.test(name) ||
  (COMMAND_NAME.test(name) && [ACTION_WORD, BARE_COMMAND].some((words) => words.test(inWords(value))));

interface Signs {
  /** A parameter is called a token or the like, or there is an email address. */
  namesSecret: boolean;
  /** Such as a one-time link does, and a product code too. */
  looksRandom: boolean;
  namesAction: boolean;
}

function signsIn(url: string): Signs {
  const { pathname, searchParams } = new URL(url);
  const steps = pathname.split('/').map(unescaped);
  const parameters = [...searchParams];
  const untracked = parameters.filter((each) => !isTracking(each));
  return {
    namesSecret: steps.some((step) => EMAIL.test(step)) || untracked.some(namesSecret),
    looksRandom: steps.some(mayBeSecret) || untracked.some(([name, value]) => mayBeSecret(value || name)),
    namesAction:
      steps.some((step) => ACTION_STEP.test(step) || FOREIGN_ACTION_STEP.test(step)) ||
      CART_ACTION.test(pathname) ||
      parameters.some(namesAction) ||
      // `/vote` may be a page, but `/vote?id=3` casts one.
      (untracked.length > 0 && ACTION_WITH_QUERY.test(pathname)),
  };
}

/** Why requesting this URL might do more than read a page. It goes by the URL alone, and errs on the side of care. */
export function whyItMayAct(url: string): 'secret' | 'action' | undefined {
  const signs = signsIn(url);
  if (signs.namesSecret || signs.looksRandom) return 'secret';
  return signs.namesAction ? 'action' : undefined;
}

/**
 * What we know of a URL besides its spelling. `listed`: only that a list holds it. `crawled`: crawlers request it
 * already, since it is in a sitemap, has search clicks or is named by a public page. `asked`: the user clicked on it.
 */
export type Trust = 'listed' | 'crawled' | 'asked';

export function mayRequest(url: string, trust: Trust): boolean {
  if (trust === 'asked') return true;
  const signs = signsIn(url);
  return !signs.namesSecret && !signs.namesAction && (trust === 'crawled' || !signs.looksRandom);
}

/**
 * Which redirects of a page may be followed: a short link may lead to one that unsubscribes. Undefined where all may.
 * Every visitor follows the home page's, and a URL that its trust does not cover was requested on the user's word.
 */
export function redirectCheckFor(page: string, trust: Trust = 'listed'): ((target: string) => boolean) | undefined {
  return page === `${originOf(page)}/` || !mayRequest(page, trust) ? undefined : (target) => mayRequest(target, trust);
}
