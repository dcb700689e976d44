// Whether the images that stand for the page in results may be crawled.
import type { Bot } from '../../bots/bot';
import { SOCIAL_BOTS } from '../../bots/counted-bots';
import { botNamed } from '../../bots/lookup';
import { pageRulesOf } from '../../bots/page-rules';
import { judgeByFetch } from '../../crawl/judge';
import { say } from '../../text/sentence';
import { isSameSite } from '../../urls/host-variants';
import { isHomePage } from '../../urls/page-paths';
import type { PageResources, ResourceKind } from '../indexing/page-protocol';
import { type CheckResult, issue, type Subject } from './check';
import { besidePage, judgeNamed, type NamedUrl, sharedRule } from './named-urls';
import { byRule, rawMarkupOf } from './resources';
import { isStockRule } from './rule-place';

const IMAGE_KINDS: readonly ResourceKind[] = ['favicon', 'share image', 'image'];

export const isImage = ({ kind }: PageResources['declared'][number]): boolean => IMAGE_KINDS.includes(kind);

export function imageCrawlerOf(bot: Bot): Bot {
  const name = pageRulesOf(bot).mediaBots?.image;
  return name ? botNamed(name) : bot;
}

/** Other sites' images are left out, since they may be trackers. */
function blockedAmong(subject: Subject, urls: readonly string[], bot: Bot): NamedUrl[] {
  const asBot = { ...subject, report: { ...subject.report, bot } };
  return urls
    .filter((url) => isSameSite(subject.end.url, url))
    .map((url) => judgeNamed(asBot, url))
    .filter(({ rule }) => rule && !isStockRule(rule));
}

export function* checkImages(subject: Subject): Iterable<CheckResult> {
  const { report, end } = subject;
  const { bot, rules, crawl, snapshot, url } = report;
  if (!end.indexing?.hasContent || crawl.state === 'blocked' || !rules.buildsIndex) return;
  const resources = (end === report && subject.rendering?.resources) || (rawMarkupOf(end)?.resources ?? []);
  if (!resources.some(isImage)) return;
  const urlsOf = (wanted: ResourceKind): string[] =>
    resources.flatMap((each) => (each.kind === wanted ? each.url : []));
  const crawler = imageCrawlerOf(bot);
  const found = new Map<NamedUrl, { what: string; bot: Bot }>();

  // Search engines take the favicon from the home page, and any that they can get will do.
  const icons = isHomePage(end.url) ? urlsOf('favicon') : [];
  const [icon, ...otherIcons] = blockedAmong(subject, icons, crawler);
  if (icon && otherIcons.length === icons.length - 1) found.set(icon, { what: 'the favicon', bot: crawler });

  for (const shared of urlsOf('share image').slice(0, 1))
    for (const each of [crawler, ...SOCIAL_BOTS]) {
      const [image] = blockedAmong(subject, [shared], each);
      const readsPage = each === crawler || judgeByFetch(snapshot, each)(url).state === 'allowed';
      if (image && readsPage) found.set(image, { what: 'the share image', bot: each });
    }

  const images = urlsOf('image');
  const blocked = blockedAmong(subject, images, crawler);
  const what = images.length > 1 ? 'like most of its images,' : 'its image';
  if (blocked.length * 2 > images.length) for (const image of blocked) found.set(image, { what, bot: crawler });

  for (const same of byRule([...found.keys()])) {
    const [first] = same;
    const { what, bot: blockedFor } = found.get(first!)!;
    const detail = say`${what} ${besidePage(subject, first!.url)} is blocked for ${blockedFor.name} by ${first!.citedRule!}`;
    yield issue('blocked-image', detail, { rule: sharedRule(same) });
  }
}
