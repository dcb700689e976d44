// The requests of one audit. It fills the site's store, and the report is derived from all that is stored.
import type { WorkbenchCalls } from '../../compute/workbench-calls';
import type { AuditRun, AuditScope, EarlierIssue } from '../../core/audit/facts';
import type { Bot } from '../../core/bots/bot';
import { botsToTestAs } from '../../core/bots/sent-user-agents';
import { rulesAreKnown } from '../../core/crawl/file-status';
import type { Snapshots } from '../../core/crawl/judge-url';
import type { SiteFile } from '../../core/crawl/site-file';
import type { Snapshot } from '../../core/crawl/snapshot';
import { EXAMPLE_ORIGIN } from '../../core/example-site';
import { namedSitemaps } from '../../core/import/sitemaps/named-sitemaps';
import type { SitemapSource } from '../../core/import/sitemaps/read-sitemaps';
import type { Mark } from '../../core/issues/intended';
import type { SourceRecord } from '../../core/list/workspace';
import type { ServedPage } from '../../core/page/indexing/facts';
import type { StopCause } from '../../core/page/requests/back-off';
import { stopError } from '../../core/page/requests/page-requests';
import { type BotAnswers, judgeBotAnswers } from '../../core/page/user-agent-test';
import type { Audit } from '../../core/stored/audit-record';
import type { Control } from '../../core/task';
import { hostVariants } from '../../core/urls/host-variants';
import type { KeyUrl } from '../../core/watch/key-urls';
import type { Files, Origins } from '../files';
import type { JobSteps } from '../job';
import type { CheckedPages } from '../list/checked-pages';
import { AUDIT_SITEMAPS, EXAMPLE, type Sources } from '../list/sources';
import { until } from '../reactive';

export interface RunAuditIo {
  compute: WorkbenchCalls;
  waitForHost: (url: string, cancelled: AbortSignal) => Promise<StopCause | undefined>;
  testUserAgents: (url: string, bots: readonly Bot[], control: Control) => Promise<BotAnswers>;
  readKeyUrls: (origin: string) => Promise<KeyUrl[] | undefined>;
}

interface Subject {
  origin: string;
  bot: Bot;
  files: Files;
  sources: Sources;
  pages: CheckedPages;
  marks: readonly Mark[];
  earlier: EarlierIssue[];
  mostPages: number;
}

/** A report, with what it was made from. */
export interface Made {
  report: Audit;
  file: SiteFile;
  usesOwnCopy: boolean;
  infos: Sources['infos']['value'];
  pagesVersion: number;
}

/** Those that robots.txt names, and those that the user read under URLs. All are read anew, since a saved copy may be old. */
export function sitemapRoots(file: Snapshot, { active, infos }: Sources): SitemapSource[] {
  const read = active.value
    .filter(({ identity }) => identity !== AUDIT_SITEMAPS)
    .flatMap(({ id }) => infos.value.get(id)?.sitemaps?.files[0] ?? []);
  // A URL that was tried and gave nothing is no sitemap of the site's.
  const roots = [...namedSitemaps(file), ...read.filter(({ entries }) => entries > 0)];
  return [...Map.groupBy(roots, ({ url }) => url)].map(([url, [first]]) => ({ url, initiator: first!.initiator }));
}

function countsInAudit({ kind, identity }: SourceRecord, origin: string): boolean {
  if (kind === 'sitemaps') return identity === AUDIT_SITEMAPS;
  // The example's made-up clicks have no place in a real site's report.
  return identity !== EXAMPLE || origin === EXAMPLE_ORIGIN;
}

async function requestHome({ origin, pages }: Subject, io: RunAuditIo, control: Control): Promise<ServedPage> {
  const url = `${origin}/`;
  let home: ServedPage | undefined;
  const [stopped] = await pages.request([{ url, initiator: origin, trust: 'crawled' }], control, (page) => {
    if (page.requested === url) home = page;
  });
  const stop = home ? await io.waitForHost(url, control.signal) : stopped!.cause;
  if (stop) throw stopError(url, stop);
  return home!;
}

export async function runAudit(subject: Subject, io: RunAuditIo, { signal, step }: JobSteps): Promise<Made> {
  const { origin, bot, sources, pages, marks, earlier } = subject;
  const fetched = new Map<string, SiteFile>();
  /** Each host is asked once, and anew: the audit may be run to confirm a fix. */
  async function fetchFiles(origins: Origins): Promise<Snapshots> {
    const missing = new Map([...origins].filter(([each]) => !fetched.has(each)));
    const loaded = await subject.files.loadAll(missing, step('Fetching robots.txt'), 0);
    for (const [each, file] of loaded) fetched.set(each, file);
    step('Testing the URLs');
    return new Map([...fetched].map(([each, { inUse }]) => [each, inUse]));
  }

  const startedAt = Date.now();
  const variants = hostVariants(origin);
  await fetchFiles(new Map([origin, ...variants].map((each) => [each, origin])));
  const file = fetched.get(origin)!;
  const home = await requestHome(subject, io, step('Fetching the home page'));

  await until(() => !sources.isReading.value, step('Reading the lists').signal);
  const roots = sitemapRoots(file.inUse, sources);
  await sources.readSitemapsForAudit(roots, step('Sitemaps read'));
  const infos = sources.infos.value;
  const sourceIds = sources.active.value.filter((source) => countsInAudit(source, origin)).map(({ id }) => id);

  const keyUrls = (await io.readKeyUrls(origin)) ?? [];
  const scope: AuditScope = { origin, bot: bot.name, keyUrls, marks, earlier };
  const planned = await io.compute.planAudit(scope, sourceIds, subject.mostPages, fetchFiles, step('Testing the URLs'));
  const stopped = await pages.request(planned, step('Checking pages'));

  // It comes last, since a firewall may shut out an address that imitates bots.
  const canCompare = home.response?.status === 200 && rulesAreKnown(file.snapshot) && stopped.length === 0;
  const mayTest = canCompare && !(await io.waitForHost(origin, signal));
  const answers = mayTest
    ? await io.testUserAgents(`${origin}/`, botsToTestAs(bot), step('Testing user agents'))
    : undefined;

  const named = new Set(namedSitemaps(file.inUse).map(({ url }) => url));
  const run: AuditRun = {
    startedAt,
    at: Date.now(),
    snapshot: file.snapshot,
    variants: variants.map((each) => fetched.get(each)!.snapshot),
    planned,
    stopped,
    botAnswers: answers && judgeBotAnswers(answers),
    unnamedSitemaps: roots.map(({ url }) => url).filter((url) => !named.has(url)),
    // A list may also have been removed during the run.
    listsFailed: sourceIds.some((id) => !sources.infos.value.has(id)),
  };
  const pagesVersion = pages.version.value;
  const report = await io.compute.audit(scope, sourceIds, run, fetchFiles, step('Writing the report'));
  const usesOwnCopy = [...fetched.values()].some(({ ownCopy }) => ownCopy);
  return { report, file, usesOwnCopy, infos, pagesVersion };
}
