// The page that a canonical names: whether it may be requested, and what is wrong with it.
import type { Bot } from '../bots/bot';
import type { Snapshots } from '../crawl/judge-url';
import { type Sentence, say, verbatim } from '../text/sentence';
import { originOf, relativeTo } from '../urls/web-url';
import { isSameAddress } from './indexing/canonical';
import type { ServedPage } from './indexing/facts';
import { checkPage, originsOnTheWay, type PageCheck } from './page-check';

/** Undefined until the files of all hosts on its way are at hand. */
export function checkTarget(target: ServedPage, snapshots: Snapshots, bot: Bot): PageCheck | undefined {
  const origins = [...originsOnTheWay(target, originOf(target.requested)).keys()];
  return origins.every((origin) => snapshots.has(origin)) ? checkPage(target, snapshots, bot) : undefined;
}

/** What the target of `url`'s canonical does, in words that follow its name. Undefined where no fault was seen. */
export function targetFault(url: string, { verdict, reason, served, indexing }: PageCheck): Sentence | undefined {
  const address = (other: string) => verbatim(relativeTo(originOf(url), other), 100);
  const isRedirected = served.url !== served.requested;
  if (isRedirected && isSameAddress(served.url, url)) return say`redirects back to this page`;
  const [named] = indexing.canonical.targets;
  switch (verdict) {
    case 'error':
      return served.response && !isRedirected ? say`answers ${served.response.status}` : say`fails: ${reason}`;
    case 'blocked':
      return say`is blocked by ${reason}`;
    case 'redirects-to-blocked':
      return say`redirects, and ${reason}`;
    case 'noindex':
      return say`cannot be indexed: ${reason}`;
    case 'login':
      return say`needs a login`;
    case 'doubtful':
      return say`may not be indexed: ${reason}`;
    case 'redirect':
      return isRedirected ? say`redirects to ${address(served.url)}` : say`redirects: ${reason}`;
    case 'canonical-elsewhere':
      if (indexing.canonical.conflict) return say`has conflicting canonicals of its own`;
      return isSameAddress(named!, url)
        ? say`names this page as canonical in turn`
        : say`names ${address(named!)} as canonical in turn`;
    case 'unknown':
    case 'indexable':
      return undefined;
  }
}
