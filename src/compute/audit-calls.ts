import { type Audit, writeAudit } from '../core/audit/audit';
import type { AuditFacts, SitemapFacts } from '../core/audit/facts';
import { botNamed } from '../core/bots/lookup';
import type { Snapshots } from '../core/crawl/judge-url';
import { type Opened, readSitemaps, type SitemapSource } from '../core/import/sitemaps/read-sitemaps';
import { type Content, contentTable } from '../core/import/source';
import { decisionAt } from '../core/lists/judge-list';
import { combine, originsToFetch, type Source } from '../core/lists/listing';
import { type Findings, findingsOf, judgeListing, type Results } from '../core/lists/results';
import { chooseWeight, LOG_HITS } from '../core/lists/weights';
import { type Control, withPauses } from '../core/task';
import type { Held } from './held';
import { readHistory } from './log-history';

const EXAMPLES_KEPT = 2;

type FetchFiles = (origins: Map<string, string>) => Promise<Snapshots>;

/** Judges sources as URLs does, but apart from it, so that no choice made there reaches the audit. */
async function judge(
  sources: Source[],
  bot: string,
  fetchFiles: FetchFiles,
  control: Control,
): Promise<Results & Findings> {
  const listing = await combine(sources, control);
  const snapshots = await fetchFiles(originsToFetch(listing));
  const { weight } = chooseWeight(listing, undefined);
  const results = await judgeListing({ ...listing, weight }, snapshots, [botNamed(bot)], control);
  return { ...results, ...(await findingsOf(results, snapshots, control, readHistory)) };
}

export const auditCalls = (held: Held) => ({
  async auditSitemaps(
    roots: SitemapSource[],
    bot: string,
    open: (source: SitemapSource) => Promise<Opened>,
    fetchFiles: FetchFiles,
    control: Control,
  ): Promise<SitemapFacts> {
    const sitemaps = await readSitemaps(roots, open, control);
    const content: Content = { kind: 'sitemaps', sitemaps };
    const judged = await judge([{ id: '', name: '', content, table: contentTable(content) }], bot, fetchFiles, control);
    const examples = sitemaps.list.urls
      .filter((_, place) => !sitemaps.alternateFor[place] && decisionAt(judged.verdicts[0]!, place).state === 'blocked')
      .slice(0, EXAMPLES_KEPT);
    return {
      files: sitemaps.files,
      stopped: sitemaps.stopped,
      summary: judged.summaries[0]!,
      examples,
      ...judged.sitemaps![0]!,
    };
  },

  async auditLists(
    ids: string[],
    bot: string,
    fetchFiles: FetchFiles,
    control: Control,
  ): Promise<Pick<AuditFacts, 'list' | 'logs'>> {
    const { summaries, weight, logs } = await judge(held.sourcesOf(ids), bot, fetchFiles, control);
    return { list: { summary: summaries[0]!, unit: weight?.key === LOG_HITS ? undefined : weight?.unit }, logs };
  },

  audit: (facts: AuditFacts, control: Control): Promise<Audit> => withPauses(writeAudit(facts), control),
});
