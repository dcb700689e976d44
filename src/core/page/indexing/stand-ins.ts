// Whether a request without cookies brought something else than the page.

import { isLoginAddress } from '../../crawl/gates';
import { isHomePage } from '../../urls/page-paths';
import type { Markup, Observed, ServedPage } from './facts';
import { NAMES_LOGIN } from './page-content';
import { keyOf, mayForbid } from './read-tags';
import { MOST_WORDS_OF_MESSAGE } from './soft-404';

/** A form's small print and an unmarked footer come to less. */
const MOST_WORDS_OF_WALL = 250;

/** A script may put a count or the site's name around a title. */
const areAlike = (a: string, b: string): boolean => a.includes(b) || b.includes(a);

/** A home page often shows strangers a landing page, and users a dashboard. A short one may still ask to be indexed. */
function isLandingPage({ face, gist, tags }: Markup): boolean {
  if (face!.loginForm === 'among-content' || (gist?.words ?? 0) > MOST_WORDS_OF_WALL) return true;
  const hasOwnHeading = Boolean(gist?.heading) && !NAMES_LOGIN.test(`${face!.title} ${gist!.heading}`);
  return hasOwnHeading && tags.some(({ kind }) => kind === 'canonical');
}

/** Whether a stranger seems to get a login form in place of the page. A sign-in box beside the content is no wall. */
export function isLoginWall({ url, markup, comparedWithTab: tab }: ServedPage): boolean {
  const ours = markup?.face;
  if (!ours || ours.loginForm === 'none' || isLoginAddress(url)) return false;
  if (isHomePage(url) && isLandingPage(markup)) return false;
  if (!tab) return ours.loginForm === 'alone';
  // The user is not signed in either.
  if (ours.loginForm === 'alone' && tab.loginForm === 'alone') return true;
  const hasOtherTitle = !areAlike(ours.title, tab.title);
  // The tab has such a form too: the same box, or one to change the password.
  if (tab.loginForm !== 'none') return hasOtherTitle && (tab.lacksMostText || tab.lacksHeading);
  // A footer that is not marked as one can outweigh a short page, and then two lesser signs decide.
  return tab.lacksMostText || [ours.loginForm === 'alone', hasOtherTitle, tab.lacksHeading].filter(Boolean).length >= 2;
}

/** Whether it is a short page that shares neither title nor text with the tab's, such as a bot check that we do not know. */
export function isOtherThanTab({ served, page }: Observed): boolean {
  const { markup, comparedWithTab: tab } = served!;
  if (!tab?.lacksMostText || !page || !markup?.gist || markup.gist.words > MOST_WORDS_OF_MESSAGE) return false;
  if (markup.face!.title && areAlike(markup.face!.title, tab.title)) return false;
  const inTab = new Set(page.tags.map(keyOf));
  // An empty shell differs as much, but the tab began as that shell, with its tags.
  return markup.tags.some((tag) => mayForbid(tag) && !inTab.has(keyOf(tag)));
}
