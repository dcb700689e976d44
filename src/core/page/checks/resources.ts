// Whether the bot gets what the page needs to show its content.

import { isControlToken } from '../../bots/lookup';
import { andMore, count, formatNumber } from '../../text/format';
import { type Sentence, say } from '../../text/sentence';
import { isSameSite } from '../../urls/host-variants';
import { originOf } from '../../urls/web-url';
import type { Markup } from '../indexing/facts';
import { isEmptyShell, MOST_WORDS_OF_BARE_SHELL } from '../indexing/page-content';
import { PAGE_DOWNLOAD_LIMIT, PAGE_SIZE_LIMIT, type PageResources } from '../indexing/page-protocol';
import { showsBotCheck } from '../indexing/visit';
import { type CheckResult, issue, pass, type Rendering, type Subject, unknown } from './check';
import { besidePage, fileNotSeen, judgeNamed, type NamedUrl, sharedRule } from './named-urls';
import type { PageReport } from './page-report';
import { isStockRule } from './rule-place';

type Resources = PageResources['declared'];

const NONE_BLOCKED = pass('resources', 'the site’s own scripts and styles are all allowed');

/** Undefined where our request brought something else, such as a login form or a bot check. */
export function rawMarkupOf({ indexing, observed }: PageReport): Markup | undefined {
  return indexing!.evidence.basis === 'served' ? observed!.served!.markup : undefined;
}

/** The sizes that show the raw HTML to be an empty shell. Until the page has been requested, the tab's own HTML stands in. */
export function describeShell(report: PageReport, rendering?: Rendering): string | undefined {
  const { indexing, observed } = report;
  if (!indexing?.hasContent || showsBotCheck(observed!)) return undefined;
  const markup = rawMarkupOf(report);
  const words = markup && !markup.isCut ? markup.size?.words : rendering?.loadedWords;
  if (words === undefined) return undefined;
  const raw = `${count(words, 'word')} in the raw HTML`;
  const rendered = rendering?.size?.words;
  if (rendered !== undefined)
    return isEmptyShell(words, rendered) ? `${raw}, ${formatNumber(rendered)} rendered` : undefined;
  const hasScripts = markup?.resources?.some(({ kind }) => kind === 'script');
  return hasScripts && words <= MOST_WORDS_OF_BARE_SHELL ? raw : undefined;
}

/** The scripts and styles on the page's site or its CDN, and for an empty shell its data. Others may be trackers. */
export function neededResources(url: string, resources: Resources, isShell: boolean): Resources {
  const ownPrefix = `${originOf(url)}/`;
  return resources.filter(
    (each) =>
      (each.kind === 'script' || each.kind === 'style' || (isShell && each.kind === 'data')) &&
      (each.url.startsWith(ownPrefix) || isSameSite(url, each.url)),
  );
}

/** How many scripts and styles a pass of `checkResources` covers. */
export function countOwnResources(end: PageReport, rendering?: Rendering): number {
  const resources = rendering?.resources ?? (end.indexing && rawMarkupOf(end)?.resources);
  return neededResources(end.url, resources ?? [], false).length;
}

export const byRule = (urls: readonly NamedUrl[]): Iterable<NamedUrl[]> =>
  Map.groupBy(urls, ({ rule }) => `${rule!.snapshot.origin} ${rule!.line}`).values();

function nameSome(subject: Subject, same: readonly NamedUrl[]): Sentence {
  const verb = same.length > 1 ? 'are' : 'is';
  return say`${besidePage(subject, same[0]!.url)}${andMore(same.length)} ${verb} blocked by ${same[0]!.citedRule!}`;
}

export function* checkResources(subject: Subject): Iterable<CheckResult> {
  const { report, end } = subject;
  const { bot } = report;
  if (!end.indexing?.hasContent || report.crawl.state === 'blocked') return;
  const rendering = end === report ? subject.rendering : undefined;
  const shell = describeShell(end, rendering);
  const readsPages = /search|^ai-/.test(bot.purpose) && !isControlToken(bot);
  if (shell && readsPages && !report.rules.runsScripts)
    return yield issue('needs-javascript', say`${shell}, and ${bot.name} is not known to run scripts`);
  const resources = rendering?.resources ?? rawMarkupOf(end)?.resources;
  if (!resources || !report.rules.buildsIndex) return;

  const judged = neededResources(end.url, resources, shell !== undefined).map(({ url, kind }) => ({
    kind,
    named: judgeNamed(subject, url),
  }));
  if (!shell && judged.every(({ named }) => named.state === 'allowed')) return yield NONE_BLOCKED;
  const blocked = judged.filter(({ named }) => named.rule && !isStockRule(named.rule));
  const forContent = shell ? blocked.filter(({ kind }) => kind !== 'style').map(({ named }) => named) : [];
  const forLayout = blocked.map(({ named }) => named).filter((named) => !forContent.includes(named));

  for (const same of byRule(forContent))
    yield issue('needs-javascript', say`${shell!}, and ${nameSome(subject, same)}`, {
      rule: sharedRule(same),
      variant: 'blocked',
    });
  for (const same of byRule(forLayout))
    yield issue('blocked-resources', nameSome(subject, same), { rule: sharedRule(same) });
  if (shell && forContent.length === 0) yield issue('needs-javascript', [shell]);

  const unjudged = judged.find(({ named }) => named.state !== 'allowed' && !named.rule);
  if (unjudged) yield unknown('resources', say`a script or style may be blocked: ${fileNotSeen(unjudged.named)}`);
}

const FITS = pass('size', 'its HTML is within 2 MB');

const LATE = {
  tags: ', and tags for crawlers come after the first 2 MB',
  'most-text': ', and most of its text comes after the first 2 MB',
};

export function* checkSize({ report, end }: Subject): Iterable<CheckResult> {
  if (!end.indexing?.hasContent || !report.rules.cutsLargePages) return;
  const { bytes, pastLimit } = rawMarkupOf(end) ?? {};
  if (bytes === undefined) return;
  const total = bytes + (end.indexing.evidence.response!.headerBytes ?? 0);
  if (total <= PAGE_SIZE_LIMIT) return yield FITS;
  const size = `${bytes > PAGE_DOWNLOAD_LIMIT ? 'over ' : ''}${(total / 1024 ** 2).toFixed(1)} MB`;
  yield issue('large-html', [size + (pastLimit ? LATE[pastLimit] : '')], { variant: pastLimit && 'loses-content' });
}
