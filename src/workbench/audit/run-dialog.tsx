import type { VNode } from 'preact';
import { blocksWholeSite } from '../../core/audit/page-plan';
import { botLabel } from '../../core/bots/lookup';
import { botsToTestAs } from '../../core/bots/sent-user-agents';
import { listSome } from '../../core/text/format';
import { hostVariants } from '../../core/urls/host-variants';
import { sitemapRoots } from '../../state/audit/run-audit';
import { Dialog, DialogActions } from '../../ui/dialog';
import { useSite } from '../model';
import { PageCount } from '../page-count';

export function RunDialog({ onClose }: { onClose: () => void }): VNode {
  const { origin, live, sources, bot, audit } = useSite();
  const sitemaps = sitemapRoots(live.file.value!.inUse, sources).length;
  const bots = botsToTestAs(bot.value).map(({ name }) => name);
  function run(): void {
    onClose();
    void audit.run();
  }
  return (
    <Dialog title={`Run the audit for ${botLabel(bot.value)}`} onClose={onClose}>
      <p>It will request, without cookies:</p>
      <ul class="bullets">
        <li>robots.txt and the home page on {listSome([origin, ...hostVariants(origin)], 4)}</li>
        <li>
          {sitemaps > 0 ? `the sitemaps that robots.txt names or that you added (${sitemaps})` : '/sitemap.xml'}, and
          those that
          {sitemaps > 0 ? ' they list' : ' it lists'}
        </li>
        <li>
          up to <PageCount value={audit.mostPages.value} onChange={audit.setMostPages} /> pages: key URLs, pages that
          had an issue, the URLs with most clicks, those of a redirect map, a sample of the sitemaps, and what their
          links lead to on this host
        </li>
        <li>their redirects, canonical targets and hreflang targets, but no scripts, styles or images</li>
        <li>
          one made-up URL on each site, and for each other host with clicks, one page there and the same path here
        </li>
        <li>robots.txt on the other hosts that these pages, the sitemaps and your lists name</li>
        <li>the home page and robots.txt again, as this browser and as {listSome(bots, bots.length)}</li>
      </ul>
      {blocksWholeSite(live.file.value!.inUse, bot.value) && (
        <label class="row">
          <input
            type="checkbox"
            checked={audit.followsBlockedLinks.value}
            onChange={({ currentTarget }) => {
              audit.followsBlockedLinks.value = currentTarget.checked;
            }}
          />
          Follow links although robots.txt blocks the whole site
        </label>
      )}
      <DialogActions>
        <button type="button" class="primary" autofocus onClick={run}>
          Start
        </button>
      </DialogActions>
    </Dialog>
  );
}
