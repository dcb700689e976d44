import type { VNode } from 'preact';
import { botsToTestAs } from '../../core/bots/sent-user-agents';
import { listSome } from '../../core/text/format';
import { hostVariants } from '../../core/urls/host-variants';
import { sitemapRoots } from '../../state/audit/run-audit';
import { useSite } from '../model';
import { PageCount } from '../page-count';

export function AuditRequests(): VNode {
  const { origin, live, sources, bot, audit } = useSite();
  const sitemaps = sitemapRoots(live.file.value!.inUse, sources).length;
  const bots = botsToTestAs(bot.value).map(({ name }) => name);
  return (
    <>
      <p>It will request, without cookies:</p>
      <ul class="bullets">
        <li>robots.txt on {listSome([origin, ...hostVariants(origin)], 4)}</li>
        <li>
          the sitemaps that robots.txt names or that you read under URLs ({sitemaps || 'none seen'}), and those that
          they list
        </li>
        <li>
          up to <PageCount value={audit.mostPages.value} onChange={audit.setMostPages} /> pages: the home page and its
          hreflang targets, key URLs, pages that had an issue, the URLs with most clicks, and a sample of the sitemaps
        </li>
        <li>their redirects and canonical targets, but no scripts or styles</li>
        <li>robots.txt on the other hosts that these pages, the sitemaps and your lists name</li>
        <li>the home page and robots.txt again, as this browser and as {listSome(bots, bots.length)}</li>
      </ul>
    </>
  );
}
