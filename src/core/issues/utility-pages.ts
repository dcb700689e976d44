import { isLoginAddress } from '../crawl/gates';

const NAMES =
  'cart|basket|bag|checkouts?|wishlist|(my-?)?account|customer|register|sign-?up|log-?out|(wp-)?admin|(catalog)?search' +
  '|warenkorb|kasse|(mein-)?konto|suche|panier|(mon-)?compte|recherche|carrito|(mi-)?cuenta|buscar|carrello|winkelwagen|zoeken';

/** Only a path's first folder counts, after a language if there is one. `/guides/search/` is a page about search. */
const UTILITY_PATH = new RegExp(`^https?://[^/]+(/[a-z]{2}([-_][a-z]{2})?)?/(${NAMES})([/?.]|$)`, 'i');

const SITE_SEARCH = /[?&](s|q|search|query)=/;

/** Carts, logins, accounts and site searches, which sites block or keep out of the index on purpose. */
export function isUtilityPage(url: string): boolean {
  return UTILITY_PATH.test(url) || SITE_SEARCH.test(url) || isLoginAddress(url);
}
