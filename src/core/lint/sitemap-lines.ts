import { GOOGLEBOT } from '../bots/lookup';
import { isKeptOut } from '../explain/site-block';
import { type SitemapLink, sitemapLink } from '../explain/sitemap-links';
import type { RobotsRecord } from '../robots/file';
import { createMatcher } from '../robots/matcher';
import { withValue } from '../robots/write-lines';
import { cite, say } from '../text/sentence';
import { isPrivateAddress } from '../urls/private-hosts';
import { originOf, parseWebUrl, relativeTo } from '../urls/web-url';
import type { LintId } from './catalogue';
import { error, type LintIssue, note, type Subject, warning } from './lint-issue';
import { isWellFormed } from './syntax';

const FLAWS: Record<NonNullable<SitemapLink['flaw']> | 'local', [id: LintId, message: string]> = {
  relative: ['relative-sitemap', 'A Sitemap line needs a full URL. Google and Yandex reject this one.'],
  garbled: ['garbled-sitemap', 'This is not a plain URL, so crawlers may not find the sitemap.'],
  several: ['several-sitemaps', 'This is read as one URL, which leads nowhere. Give each sitemap its own line.'],
  local: ['local-sitemap', 'This sitemap is on a local or private address, which no crawler can reach.'],
};

function urlIssue(record: RobotsRecord, { line, text, urls, flaw }: SitemapLink, site: string): LintIssue | undefined {
  if (urls.length === 0) {
    const message = say`${text ? cite(text) : 'An empty value'} is not a sitemap’s URL, so the line does nothing.`;
    return warning('bad-sitemap', line, message);
  }
  const isLocal = (url: string): boolean =>
    isPrivateAddress(url) && parseWebUrl(site) !== undefined && !isPrivateAddress(site);
  const meant = urls.map((url) => (isLocal(url) ? site + relativeTo(originOf(url), url) : url));
  const isClear = /[./]/.test(text) && !meant.some((url) => /%20|%7B|%3C/.test(url));
  const fix = isClear ? meant.map((url) => withValue(record, url)).join('\n') : undefined;
  const worst = urls.some(isLocal) ? 'local' : flaw;
  return worst && warning(FLAWS[worst][0], line, FLAWS[worst][1], fix);
}

export function* sitemaps({ file, origin }: Subject): Iterable<LintIssue | undefined> {
  const isBlocked = isKeptOut(file, GOOGLEBOT);
  if (file.sitemaps.length === 0 && !isBlocked && !file.truncated) {
    yield note('no-sitemap', 0, 'The file names no sitemap. A Sitemap line shows every crawler where to find one.');
  }
  const match = createMatcher(file, GOOGLEBOT);
  const site = parseWebUrl(origin)?.origin ?? origin;
  for (const record of file.records) {
    if (record.field !== 'sitemap' || !isWellFormed(record)) continue;
    const link = sitemapLink(record, site);
    yield urlIssue(record, link, site);
    const { line, url } = link;
    const verdict = url && !isBlocked && originOf(url) === site ? match(url) : undefined;
    if (verdict?.allowed === false) {
      const message = `The sitemap on line ${line} is blocked by the rule on line ${verdict.rule!.line}, so Googlebot cannot fetch it.`;
      yield error('blocked-sitemap', line, message);
    }
  }
}
