// What a page shows with its blocked resources kept from loading, against the user's own tab.

import { count, formatNumber, listSome } from '../text/format';
import { quote } from '../text/sentence';
import { shorten } from '../text/site-text';
import { isEmptyShell, squeezed, wordsIn } from './indexing/page-content';
import type { RenderedContent, ResourceKind } from './indexing/page-protocol';
import type { PreviewPlan } from './preview-plan';

type Share = [kept: number, of: number];

/** How many of the things in `whole` are in `part` too, each as often as it is there. */
function kept(whole: readonly string[], part: readonly string[]): Share {
  const left = new Map<string, number>();
  for (const each of part) left.set(each, (left.get(each) ?? 0) + 1);
  const take = (each: string): boolean => {
    const amount = left.get(each) ?? 0;
    left.set(each, amount - 1);
    return amount > 0;
  };
  return [whole.filter(take).length, whole.length];
}

/** What these change cannot be told from a page's words, links and number of images. */
const UNCOUNTED: Partial<Record<ResourceKind, string>> = {
  style: 'styles',
  font: 'fonts',
  image: 'images',
  frame: 'frames',
};

export interface PreviewResult {
  lacksContent: boolean;
  text: string;
}

const LONGEST_SAMPLE = 60;

/** The longest passage that only the first tab shows, by which the user can tell a menu or an advert from content. */
function sampleOfMissing(whole: RenderedContent, preview: RenderedContent): string {
  const shown = new Set(preview.passages.map(({ text }) => squeezed(text)));
  const longest = whole.passages
    .map(({ text }) => squeezed(text))
    .reduce((most, text) => (text.length > most.length && !shown.has(text) ? text : most), '');
  return longest && ` Not shown: ${quote(shorten(longest, LONGEST_SAMPLE))}.`;
}

/** Both are what is visible. The first tab is another load, which the user may have changed, so a gap proves no loss. */
export function comparePreview(
  whole: RenderedContent | undefined,
  preview: RenderedContent | undefined,
  { blockedKinds, unknown }: Pick<PreviewPlan, 'blockedKinds' | 'unknown'>,
): PreviewResult {
  const told = (text: string): PreviewResult => ({ lacksContent: false, text });
  if (!whole) return told('What is lost is unknown: the first tab no longer shows this page.');
  if (!preview) return told('What is lost is unknown: this page could not be read.');
  if (whole.isCut || preview.isCut) return told('What is lost is unknown: the page is too large to read whole.');
  const wordsOf = ({ passages }: RenderedContent): string[] => passages.flatMap(({ text }) => wordsIn(text));
  const allWords = wordsOf(whole);
  const shownWords = wordsOf(preview);
  const words = kept(allWords, shownWords);
  const links = kept(whole.links, preview.links);
  const images: Share = [Math.min(preview.images, whole.images), whole.images];
  const isShort = ([part, all]: Share): boolean => part < all;
  const share = ([part, all]: Share, unit: string): string => `${formatNumber(part)} of ${count(all, unit)}`;
  const shares = listSome([
    share(words, 'word'),
    share(links, 'link'),
    ...(whole.images > 0 ? [share(images, 'image')] : []),
  ]);
  if ([words, links, images].some(isShort)) {
    const text = isEmptyShell(shownWords.length, allWords.length)
      ? `Shows little of your first tab: ${shares}.`
      : `Differs from your first tab: shows ${shares}.${isShort(words) ? sampleOfMissing(whole, preview) : ''} The cause may be the block, something you opened there, or content that changes with each load.`;
    return { lacksContent: true, text };
  }
  if (whole.hasServiceWorker || preview.hasServiceWorker)
    return told('What is lost is unknown: the site’s service worker may have loaded them all the same.');
  const uncounted = blockedKinds.flatMap((kind) => UNCOUNTED[kind] ?? []);
  const sentences = [
    `Shows ${shares}.`,
    uncounted.length > 0 && `It lacks the blocked ${listSome(uncounted, 4)}.`,
    unknown > 0 && `It did load ${count(unknown, 'resource')} whose verdict is unknown.`,
    'Look at the page: counts miss its layout, lazy images and tags that scripts set.',
  ];
  return told(sentences.filter(Boolean).join(' '));
}
