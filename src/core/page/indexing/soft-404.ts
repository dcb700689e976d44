// A page that returns 200, and yet is an error message.

import { readableUrl } from '../../text/url-parts';
import { lastStepOf } from '../../urls/page-paths';
import type { ServedPage } from './facts';
import { MOST_WORDS_OF_BARE_SHELL } from './page-content';

/** An error message with a search box and a few suggestions. */
export const MOST_WORDS_OF_MESSAGE = 150;
const LONGEST_MESSAGE = 70;

const NOT_FOUND =
  /not (be )?found|(can[’']?t|cannot|couldn[’']?t) (be found|find (the|that|this) )|(page|product|article) (does not|doesn[’']t|no longer) exists?|^(error )?404( error| page)?$|nicht gefunden|introuvable|non trouvée?|no encontrad[oa]|não encontrad[oa]|non trovat[oa]|niet gevonden|nie znaleziono|не найден|見つかりません|页面不存在/i;
const OUT_OF_ORDER =
  /(under(going)?|down for|unavailable for scheduled) maintenance|^maintenance mode$|account (has been )?suspended|^(database error|error establishing a database connection)$/i;
/** A page about such errors names them in its URL, or asks a question. */
const NAMES_THE_TOPIC = /not.?found|404|error|maintenance|suspended/;
const ERROR_PAGE = /^(page.?|error.?)?(404|not.?found|error|maintenance|suspendedpage)(.?(page|error|not.?found))?$/;
const ARTICLE = /^(how|what|why|when|fix\w*|troubleshoot\w*)\b/i;

/** A manual's /errors/404 has more words than a site's own error page. */
const MOST_WORDS_OF_ERROR_PAGE = 50;

function isArticle(url: string, words: number): boolean {
  const name = readableUrl(lastStepOf(url));
  if (ERROR_PAGE.test(name) && new URL(url).pathname.split('/').filter(Boolean).length > 1)
    return words > MOST_WORDS_OF_ERROR_PAGE;
  return words > MOST_WORDS_OF_MESSAGE || (NAMES_THE_TOPIC.test(name) && !ERROR_PAGE.test(name));
}

function isMessage(text: string): boolean {
  return text.length <= LONGEST_MESSAGE && !ARTICLE.test(text) && (NOT_FOUND.test(text) || OUT_OF_ORDER.test(text));
}

/** The last two are doubts: scripts may fill both it and the made-up URL's page, or the two share only their heading. */
export type SoftError =
  { kind: 'says'; text: string } | { kind: 'empty' | 'like-missing' | 'like-missing-shell' | 'like-missing-heading' };

export const isDoubt = ({ kind }: SoftError): boolean =>
  kind === 'like-missing-shell' || kind === 'like-missing-heading';

export function softErrorOf({ url, markup, likeMissingPage, response }: ServedPage): SoftError | undefined {
  if (!markup?.gist || !response?.contentType) return undefined;
  if (markup.bytes === 0 && !response.refreshHeader) return { kind: 'empty' };
  const { heading, words, hasScripts } = markup.gist;
  const text = isArticle(url, words) ? undefined : [heading, ...markup.face!.title.split(/ [-|–—·] /)].find(isMessage);
  if (text) return { kind: 'says', text };
  if (likeMissingPage === 'same-heading') return { kind: 'like-missing-heading' };
  if (likeMissingPage !== 'same-text') return undefined;
  // An app may serve its prerendered home page for every URL, and that is too long for a message.
  if (!hasScripts || (heading && words <= MOST_WORDS_OF_MESSAGE)) return { kind: 'like-missing' };
  return words <= MOST_WORDS_OF_BARE_SHELL ? undefined : { kind: 'like-missing-shell' };
}
