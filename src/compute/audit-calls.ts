import { writeAudit } from '../core/audit/audit';
import type { AuditFacts, SourceFacts } from '../core/audit/facts';
import { sourceFacts } from '../core/audit/source-facts';
import { botNamed } from '../core/bots/lookup';
import type { Snapshots } from '../core/crawl/judge-url';
import { type OpenSitemap, readSitemaps, type SitemapSource } from '../core/import/sitemaps/read-sitemaps';
import { type Content, contentTable } from '../core/import/source';
import { combine, originsToFetch } from '../core/list/listing';
import { logFindings } from '../core/logs/log-findings';
import type { Audit } from '../core/stored/audit-record';
import { type Control, withPauses } from '../core/task';
import type { Held } from './held';
import { readHistory } from './log-history';

interface Wanted {
  origin: string;
  bot: string;
  roots: SitemapSource[];
  /** Of the user's exports and logs. */
  ids: string[];
  keyUrls: string[];
  faulty: string[];
}

export const auditCalls = (held: Held) => ({
  /**
   * Judges the sources apart from URLs, so that no choice made there reaches the audit. `fetchFiles` gives these
   * hosts' files with those that the audit has already.
   */
  async auditSources(
    { roots, ids, bot, ...wanted }: Wanted,
    open: OpenSitemap,
    fetchFiles: (origins: Map<string, string>) => Promise<Snapshots>,
    control: Control,
  ): Promise<SourceFacts> {
    const sitemaps = roots.length > 0 ? await readSitemaps(roots, open, control) : undefined;
    const read: Content[] = sitemaps ? [{ kind: 'sitemaps', sitemaps }] : [];
    const asSources = read.map((content) => ({ id: '', name: '', content, table: contentTable(content) }));
    const listing = await combine(held.sourcesOf(ids), control);
    const files = await fetchFiles(
      new Map([...originsToFetch(await combine(asSources, control)), ...originsToFetch(listing)]),
    );
    const logs = listing.parts.flatMap(({ content }) => (content.kind === 'log' ? content.log : []));
    return {
      ...(await withPauses(
        sourceFacts({ ...wanted, bot: botNamed(bot), files, roots, sitemaps, listing, logs }),
        control,
      )),
      logs: logs.length > 0 ? await logFindings(logs, files, control, readHistory) : undefined,
    };
  },

  audit: (facts: AuditFacts, control: Control): Promise<Audit> => withPauses(writeAudit(facts), control),
});
