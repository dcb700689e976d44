// What a page loses when its blocked resources are kept from loading.
import { wordsIn } from '../indexing/page-content';
import type { RenderedContent, ResourceKind } from '../indexing/page-protocol';
import { count, formatNumber, listSome } from '../text/format';
import type { PreviewPlan } from './preview-plan';

/** How many of the things in `whole` are in `part` too, each as often as it is there. */
function kept(whole: readonly string[], part: readonly string[]): [kept: number, of: number] {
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

/** Both are what is visible. */
export function comparePreview(
  whole: RenderedContent | undefined,
  preview: RenderedContent | undefined,
  { blockedKinds, unknown }: Pick<PreviewPlan, 'blockedKinds' | 'unknown'>,
): PreviewResult {
  const told = (text: string): PreviewResult => ({ lacksContent: false, text });
  if (!whole) return told('Could not tell what is lost: the first tab no longer shows this page.');
  if (!preview) return told('Could not tell what is lost: this page could not be read.');
  if (whole.isCut || preview.isCut) return told('Could not tell what is lost: the page is too large to read whole.');
  const wordsOf = ({ passages }: RenderedContent): string[] => passages.flatMap(({ text }) => wordsIn(text));
  const [words, links] = [kept(wordsOf(whole), wordsOf(preview)), kept(whole.links, preview.links)];
  const lacksImages = preview.images < whole.images;
  if (words[0] < words[1] || links[0] < links[1] || lacksImages) {
    const share = ([part, all]: [number, number], unit: string): string =>
      `${formatNumber(part)} of ${count(all, unit)}`;
    const images = lacksImages ? ` ${share([preview.images, whole.images], 'image')},` : '';
    return { lacksContent: true, text: `Shows ${share(words, 'word')},${images} and ${share(links, 'link')}.` };
  }
  if (whole.hasServiceWorker || preview.hasServiceWorker)
    return told('Could not tell what is lost: the site’s service worker may have loaded them all the same.');
  const uncounted = blockedKinds.flatMap((kind) => UNCOUNTED[kind] ?? []);
  const text =
    uncounted.length > 0
      ? `Shows all its words and links, but lacks the blocked ${listSome(uncounted, 4)}.`
      : 'Nothing visible is lost.';
  return told(unknown > 0 ? `${text} It did load ${count(unknown, 'resource')} whose verdict is not known.` : text);
}
