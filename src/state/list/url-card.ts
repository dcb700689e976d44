// The card of the URL in the drawer. It reads what the workbench holds, and requests nothing.

import { computed } from '@preact/signals';
import type { WorkbenchCalls } from '../../compute/workbench-calls';
import { botNamed } from '../../core/bots/lookup';
import type { Snapshot } from '../../core/crawl/snapshot';
import type { UrlFacts } from '../../core/list/url-facts';
import { type PageReport, pageReport } from '../../core/page/checks/page-report';
import { countOwnResources } from '../../core/page/checks/resources';
import { checkPage, finalPageOf } from '../../core/page/page-check';
import { pageRows } from '../../core/page/page-rows';
import { originOf } from '../../core/urls/web-url';
import type { Files } from '../files';
import type { Resource } from '../reactive';

export type UrlCardFacts = ReturnType<typeof cardOf>;

function cardOf({ url, bot, page, issues, outcome }: UrlFacts, snapshot: Snapshot) {
  const report = pageReport(url, snapshot, botNamed(bot), page && { served: page.served }, page?.served.at ?? 0);
  const check = page?.check ?? checkPage(report);
  const rows = pageRows({ report, check, issues, ownResources: countOwnResources(finalPageOf(report)) });
  // Which sitemap lists the URL says more here than which sitemaps robots.txt names.
  return { report, check, page, isHeldBack: outcome.isHeldBack, rows: rows.filter(({ id }) => id !== 'sitemaps') };
}

export function createUrlCard(facts: Resource<UrlFacts | undefined>, files: Files, compute: WorkbenchCalls) {
  return {
    /** Undefined until the host's robots.txt has come. */
    facts: computed(() => {
      const file = facts.value && files.get(originOf(facts.value.url));
      return file && cardOf(facts.value!, file.inUse);
    }),
    explain: ({ snapshot, bot, url }: PageReport) => compute.explain(snapshot.outcome, bot.name, url),
    allBots: ({ snapshot: { outcome, redirects }, url }: PageReport, ownTokens: readonly string[]) =>
      compute.allBots({ outcome, redirects }, url, ownTokens),
  };
}
