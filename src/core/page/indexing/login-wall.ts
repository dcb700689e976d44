import { isLoginAddress } from '../../crawl/gates';
import type { ServedPage } from './facts';

/** A script may put a count or the site's name around a title. */
const areAlike = (a: string, b: string): boolean => a.includes(b) || b.includes(a);

/** Whether a stranger seems to get a login form in place of the page. A sign-in box beside the content is no wall. */
export function isLoginWall({ url, markup, comparedWithTab: tab }: ServedPage): boolean {
  const ours = markup?.face;
  if (!ours || ours.loginForm === 'none' || isLoginAddress(url)) return false;
  if (!tab) return ours.loginForm === 'alone';
  // The user is not signed in either.
  if (ours.loginForm === 'alone' && tab.loginForm === 'alone') return true;
  const hasOtherTitle = !areAlike(ours.title, tab.title);
  // The tab has such a form too: the same box, or one to change the password.
  if (tab.loginForm !== 'none') return hasOtherTitle && (tab.lacksMostText || tab.lacksHeading);
  // A footer that is not marked as one can outweigh a short page, and then two lesser signs decide.
  return tab.lacksMostText || [ours.loginForm === 'alone', hasOtherTitle, tab.lacksHeading].filter(Boolean).length >= 2;
}
