import type { VNode } from 'preact';
import { MOST_PAGES } from '../../core/audit/page-plan';
import { botsToAskAs } from '../../core/bots/sent-user-agents';
import { listSome } from '../../core/text/format';
import { hostVariants } from '../../core/urls/host-variants';
import { sitemapRoots } from '../../state/audit/run-audit';
import { useSite } from '../model';

export function AuditRequests(): VNode {
  const { origin, live, sources, bot } = useSite();
  const sitemaps = sitemapRoots(live.file.value!.inUse, sources.infos.value).length;
  const bots = botsToAskAs(bot.value).map(({ name }) => name);
  return (
    <>
      <p>It will request, without cookies:</p>
      <ul class="bullets">
        <li>robots.txt on {listSome([origin, ...hostVariants(origin)], 4)}</li>
        <li>
          the home page, the page that its canonical names and up to {MOST_PAGES.alternate} of its hreflang targets, but
          no scripts or styles
        </li>
        <li>
          the sitemaps that robots.txt names or that you read under URLs ({sitemaps || 'none seen'}), those that they
          list, and a sample of up to {MOST_PAGES.sample} of their pages
        </li>
        <li>
          up to {MOST_PAGES.key} key URLs that must stay allowed, and the {MOST_PAGES.blocked} blocked URLs with most
          clicks
        </li>
        <li>robots.txt on the other hosts that these pages, the sitemaps and your lists name</li>
        <li>the home page and robots.txt again, as this browser and as {listSome(bots, bots.length)}</li>
      </ul>
    </>
  );
}
