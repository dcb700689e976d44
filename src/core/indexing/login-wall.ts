import { isLoginAddress } from '../crawl/gates';
import type { Observed } from './facts';

/** A script may put a count or the site's name around a title. */
const areAlike = (a: string, b: string): boolean => a.includes(b) || b.includes(a);

/** Whether a stranger seems to get a login form in place of the page. A login box beside the content is no wall. */
export function isLoginWall({ served, page }: Observed): boolean {
  const [ours, tabs] = [served?.markup?.face, page?.face];
  if (!served || !ours || ours.loginForm === 'none' || isLoginAddress(served.url)) return false;
  if (!tabs) return ours.loginForm === 'alone';
  const isOtherPage = !areAlike(ours.title, tabs.title);
  if (tabs.loginForm === 'none') return ours.loginForm === 'alone' || isOtherPage;
  return ours.loginForm === 'alone' && tabs.loginForm === 'among-content' && isOtherPage;
}
