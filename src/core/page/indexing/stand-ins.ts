// Whether a request without cookies brought something else than the page.

import { isLoginAddress } from '../../crawl/gates';
import { cite, type Sentence, say } from '../../text/sentence';
import { readableUrl } from '../../text/url-parts';
import { isHomePage, lastStepOf } from '../../urls/page-paths';
import type { Markup, Observed, ServedPage } from './facts';
import { MOST_WORDS_OF_BARE_SHELL, NAMES_LOGIN } from './page-content';
import { keyOf, mayForbid } from './read-tags';

/** An error message with a search box and a few suggestions. */
export const MOST_WORDS_OF_MESSAGE = 150;
const LONGEST_MESSAGE = 70;

const NOT_FOUND =
  /not (be )?found|(can[’']?t|cannot|couldn[’']?t) (be found|find (the|that|this) )|(page|product|article) (does not|doesn[’']t|no longer) exists?|^(error )?404( error| page)?$|nicht gefunden|introuvable|non trouvée?|no encontrad[oa]|não encontrad[oa]|non trovat[oa]|niet gevonden|nie znaleziono|не найден|見つかりません|页面不存在/i;
const OUT_OF_ORDER =
  /(under(going)?|down for|unavailable for scheduled) maintenance|^maintenance mode$|account (has been )?suspended|^(database error|error establishing a database connection)$/i;
/** A page about such errors names them in both its URL and its title, or asks a question. */
const TOPICS = [/not.?found/i, /(?<!\d)404(?!\d)/, /\berror/i, /maintenance/i, /suspended/i];
const ERROR_PAGE = /^(page.?|error.?)?(404|not.?found|error|maintenance|suspendedpage)(.?(page|error|not.?found))?$/;
const ARTICLE = /^(how|what|why|when|fix\w*|troubleshoot\w*)\b|\bhow to\b/i;

/** A manual's /errors/404 has more words than a site's own error page. */
const MOST_WORDS_OF_ERROR_PAGE = 50;

function isArticle(url: string, titles: string, words: number): boolean {
  const name = readableUrl(lastStepOf(url));
  if (ERROR_PAGE.test(name) && new URL(url).pathname.split('/').filter(Boolean).length > 1)
    return words > MOST_WORDS_OF_ERROR_PAGE;
  const namesTheTopic = TOPICS.some((topic) => topic.test(name) && topic.test(titles));
  return words > MOST_WORDS_OF_MESSAGE || (namesTheTopic && !ERROR_PAGE.test(name));
}

/** The words by which a page calls itself an error. Its own words are counted only where it does. */
export function errorMessageOf(
  url: string,
  title: string,
  heading: string,
  ownWords: () => number,
): string | undefined {
  const message = [heading, ...title.split(/ [-|–—·] /)].find(
    (text) =>
      text.length <= LONGEST_MESSAGE && !ARTICLE.test(text) && (NOT_FOUND.test(text) || OUT_OF_ORDER.test(text)),
  );
  return message && !isArticle(url, `${title} ${heading}`, ownWords()) ? message : undefined;
}

const LIKE_MISSING = 'returns 200 with the same page as a made-up URL';

/** A page that returns 200, and yet is an error message. */
export function softErrorOf(served: ServedPage): { words: Sentence; isDoubt?: boolean } | undefined {
  const { url, markup, likeMissingPage, response } = served;
  if (!markup?.gist || !response?.contentType) return undefined;
  if (markup.bytes === 0 && !response.refreshHeader) return { words: say`returns 200, but is empty` };
  const { heading, words, hasScripts } = markup.gist;
  const text = errorMessageOf(url, markup.face!.title, heading, () => words);
  if (text) return { words: say`returns 200, but says ${cite(text)}` };
  if (likeMissingPage === 'same-heading')
    return { words: say`may be a soft 404: it has the same title and heading as a made-up URL`, isDoubt: true };
  if (likeMissingPage !== 'same-text') return undefined;
  // An app may serve its prerendered home page for every URL, and that is too long for a message.
  if (!hasScripts || (heading && words <= MOST_WORDS_OF_MESSAGE)) return { words: [LIKE_MISSING] };
  if (words <= MOST_WORDS_OF_BARE_SHELL) return undefined;
  return { words: [`${LIKE_MISSING}, which scripts may or may not fill`], isDoubt: true };
}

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
