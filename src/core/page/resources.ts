import type { Bot } from '../bots/bot';
import { SOCIAL_BOTS } from '../bots/counted-bots';
import { worstFirst } from '../crawl/judge';
import { type JudgedUrl, judgeUrl, type Snapshots } from '../crawl/judge-url';
import { pageAddress } from '../urls/web-url';
import type { PageResources, ResourceKind } from './indexing/page-protocol';

export interface Resource {
  url: string;
  kind: ResourceKind;
  isFromEarlierRoute: boolean;
}

/** The other kinds put nothing on the page. */
export const isRendered = ({ kind }: Resource): boolean =>
  !['share image', 'favicon', 'prefetch', 'manifest'].includes(kind);

const KIND_BY_ENDING: [RegExp, ResourceKind][] = [
  [/\.m?js$/, 'script'],
  [/\.css$/, 'style'],
  [/\.(woff2?|ttf|otf|eot)$/, 'font'],
  [/\.(png|jpe?g|gif|webp|avif|svg|ico)$/, 'image'],
];

function kindByEnding(url: string): ResourceKind | undefined {
  const path = url.split('?', 1)[0]!.toLowerCase();
  return KIND_BY_ENDING.find(([ending]) => ending.test(path))?.[1];
}

/** Whether its ending says that it is a script, a style, a font or an image. */
export const isResourceUrl = (url: string): boolean => kindByEnding(url) !== undefined;

const KIND_BY_INITIATOR = new Map<string, ResourceKind>([
  ['script', 'script'],
  ['img', 'image'],
  ['image', 'image'],
  ['iframe', 'frame'],
  ['frame', 'frame'],
  ['fetch', 'data'],
  ['xmlhttprequest', 'data'],
  ['beacon', 'other'],
]);

/** For a resource that the markup does not name. Most initiators load many kinds, so the file's ending then decides. */
const kindOf = (url: string, initiatorType: string): ResourceKind =>
  KIND_BY_INITIATOR.get(initiatorType) ?? kindByEnding(url) ?? 'other';

export function listResources({ declared, loaded }: PageResources): Resource[] {
  const named = new Set(declared.flatMap(({ url, kind }) => (kind === 'share image' ? [] : url)));
  const fetched = loaded.flatMap((each) => {
    const url = pageAddress(each.url);
    return url ? { ...each, url } : [];
  });
  const earlier = new Set(fetched.flatMap(({ url, isFromEarlierRoute }) => (isFromEarlierRoute ? url : [])));
  // A file that the markup only prefetches still counts as a script once it is run as one.
  const unnamed = fetched.filter(({ url, initiatorType }) => !named.has(url) || initiatorType === 'script');
  const resources = [
    ...declared,
    ...unnamed.map(({ url, initiatorType }) => ({ url, kind: kindOf(url, initiatorType) })),
  ].flatMap(({ url, kind }) => (pageAddress(url) === url ? { url, kind, isFromEarlierRoute: earlier.has(url) } : []));
  return [...new Map(resources.map((each) => [`${each.kind} ${each.url}`, each])).values()];
}

function judgeShareImage(url: string, snapshots: Snapshots): JudgedUrl {
  const verdicts = SOCIAL_BOTS.map((bot) => ({ bot, ...judgeUrl(url, snapshots, bot) }));
  const blocked = verdicts.filter(({ state }) => state === 'blocked');
  const { state, decidedBy: reason } = blocked[0] ?? verdicts[0]!;
  const names = (blocked.length > 0 ? blocked : verdicts).map(({ bot }) => bot.name).join(', ');
  return { url, state, decidedBy: `For ${names}: ${reason}` };
}

export interface JudgedResource extends JudgedUrl, Resource {
  breaksRendering: boolean;
}

/** Blocked first, with scripts and styles on top. */
export function judgeResources(resources: readonly Resource[], snapshots: Snapshots, bot: Bot): JudgedResource[] {
  const judged = resources.map((resource) => {
    const { url, kind } = resource;
    const verdict = kind === 'share image' ? judgeShareImage(url, snapshots) : judgeUrl(url, snapshots, bot);
    const breaksRendering =
      verdict.state === 'blocked' && (kind === 'script' || kind === 'style') && !verdict.author?.isHarmless;
    return { ...resource, ...verdict, breaksRendering };
  });
  return judged.sort((a, b) => Number(b.breaksRendering) - Number(a.breaksRendering) || worstFirst(a, b));
}
