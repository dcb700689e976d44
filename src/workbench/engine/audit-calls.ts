import { botNamed } from '../../core/bots/lookup';
import type { Snapshots } from '../../core/crawl/judge-url';
import { isWithheld } from '../../core/crawl/snapshot';
import type { Opened, SitemapSource } from '../../core/import/sitemaps/read-sitemaps';
import { readSitemaps } from '../../core/import/sitemaps/read-sitemaps';
import type { Content } from '../../core/import/source';
import { contentTable } from '../../core/import/source';
import { decisionAt } from '../../core/lists/judge-list';
import { combine, originsToFetch } from '../../core/lists/listing';
import { findingsOf, judgeListing } from '../../core/lists/results';
import type { Pace } from '../../core/pace';
import { auditOf } from '../../core/report/audit/audit';
import type { SitemapFacts } from '../../core/report/audit/facts';
import { paced } from '../../ui/engine/paced';

const EXAMPLES_KEPT = 2;

/** The engine's part of an audit. */
export const auditCalls = {
  /** Reads and judges sitemaps as the URLs view does, but holds none of it. */
  async auditSitemaps(
    roots: SitemapSource[],
    botName: string,
    open: (source: SitemapSource) => Promise<Opened>,
    fetchFiles: (origins: Map<string, string>) => Promise<Snapshots>,
    report: Pace,
  ): Promise<SitemapFacts> {
    const pace = paced(report);
    const sitemaps = await readSitemaps(roots, open, report);
    // A cancelled reading returns what it has, and an audit has no use for that.
    await report(1, 1);
    const content: Content = { kind: 'sitemaps', sitemaps };
    const listing = await combine([{ id: '', name: '', content, table: contentTable(content) }], pace);
    const fetched = await fetchFiles(originsToFetch(listing));
    const snapshots = new Map([...fetched].filter(([, snapshot]) => !isWithheld(snapshot)));
    const results = await judgeListing(listing, snapshots, [botNamed(botName)], pace);
    const findings = await findingsOf(results, snapshots, pace);
    const examples = sitemaps.list.urls
      .filter(
        (_, place) => !sitemaps.alternateFor[place] && decisionAt(results.verdicts[0]!, place).state === 'blocked',
      )
      .slice(0, EXAMPLES_KEPT);
    return {
      files: sitemaps.files,
      stopped: sitemaps.stopped,
      summary: findings.summaries[0]!,
      examples,
      ...findings.sitemaps![0]!,
    };
  },

  audit: auditOf,
};
