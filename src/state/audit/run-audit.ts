// The requests of one audit. It reads the site and its sources, and nothing that a table shows.
import type { WorkbenchCalls } from '../../compute/workbench-calls';
import type { AuditFacts } from '../../core/audit/facts';
import { homeOrigins, pageOrigins, pagesToRequest } from '../../core/audit/page-plan';
import type { Bot } from '../../core/bots/bot';
import { botsToAskAs } from '../../core/bots/sent-user-agents';
import { rulesAreKnown } from '../../core/crawl/file-status';
import type { Snapshots } from '../../core/crawl/judge-url';
import type { SiteFile } from '../../core/crawl/site-file';
import type { Snapshot } from '../../core/crawl/snapshot';
import { EXAMPLE_ORIGIN } from '../../core/example-site';
import { namedSitemaps } from '../../core/import/sitemaps/named-sitemaps';
import type { SitemapSource } from '../../core/import/sitemaps/read-sitemaps';
import type { Mark } from '../../core/issues/intended';
import type { ServedPage } from '../../core/page/indexing/facts';
import { originsOnTheWay } from '../../core/page/page-check';
import { kindOfStatus, type StopCause } from '../../core/page/requests/back-off';
import { stopError } from '../../core/page/requests/page-requests';
import { type BotAnswers, judgeBotAnswers } from '../../core/page/user-agent-test';
import type { Audit } from '../../core/stored/audit-record';
import type { Control } from '../../core/task';
import { hostVariants } from '../../core/urls/host-variants';
import type { KeyUrl } from '../../core/watch/key-urls';
import type { Files, Origins } from '../files';
import type { JobSteps } from '../job';
import { EXAMPLE, type Sources, type SourcesIo } from '../list/sources';
import { until } from '../reactive';
import { type RequestPagesIo, requestPages } from '../request-pages';

export interface RunAuditIo extends Pick<SourcesIo, 'createSitemapOpener'>, RequestPagesIo {
  compute: WorkbenchCalls;
  fetchPage: (url: string, initiator: string, signal: AbortSignal) => Promise<AuditFacts['home']>;
  waitForHost: (url: string, cancelled: AbortSignal) => Promise<StopCause | undefined>;
  askAsBots: (url: string, bots: readonly Bot[], control: Control) => Promise<BotAnswers>;
  readKeyUrls: (origin: string) => Promise<KeyUrl[] | undefined>;
}

interface Subject {
  origin: string;
  bot: Bot;
  files: Files;
  sources: Sources;
  marks: readonly Mark[];
  /** The pages that the last audit found faulty. */
  faulty: string[];
}

/** A report, with what it was made from. */
export interface Made {
  report: Audit;
  file: SiteFile;
  usesOwnCopy: boolean;
  infos: Sources['infos']['value'];
}

/** Those that robots.txt names, and those that were read under URLs. All are read anew, since a saved copy may be old. */
export function sitemapRoots(file: Snapshot, infos: Made['infos']): SitemapSource[] {
  const read = [...infos.values()].flatMap(({ sitemaps }) => sitemaps?.files[0] ?? []);
  // An address that was tried and gave nothing is no sitemap of the site's.
  const roots = [...namedSitemaps(file), ...read.filter(({ entries }) => entries > 0)];
  return [...Map.groupBy(roots, ({ url }) => url)].map(([url, [first]]) => ({ url, initiator: first!.initiator }));
}

/** One server error must not make the whole site a critical finding, so it is tried again. */
async function fetchHome(origin: string, io: RunAuditIo, cancelled: AbortSignal): Promise<AuditFacts['home']> {
  const inTurn = io.createPacer(cancelled);
  const fails = ({ served }: AuditFacts['home']): boolean => kindOfStatus(served.response?.status ?? 0) !== 'answer';
  const request = () =>
    inTurn(
      origin,
      () => io.fetchPage(`${origin}/`, origin, cancelled),
      (home) => ({ kind: fails(home) ? 'refusal' : 'answer' }),
    );
  const first = await request();
  const last = !first.stop && fails(first.result) ? await request() : first;
  if (last.stop) throw stopError(origin, last.stop);
  return last.result;
}

export async function runAudit(subject: Subject, io: RunAuditIo, { signal, step }: JobSteps): Promise<Made> {
  const { origin, bot, sources, marks, faulty } = subject;
  const files = new Map<string, Snapshot>();
  /** Each host is asked once, and anew: the audit may be run to confirm a mend. */
  async function fetchFiles(origins: Origins): Promise<Map<string, SiteFile>> {
    const missing = new Map([...origins].filter(([each]) => !files.has(each)));
    const loaded = await subject.files.loadAll(missing, step('Fetching robots.txt'), 0);
    for (const [each, { inUse }] of loaded) files.set(each, inUse);
    return loaded;
  }

  const variants = hostVariants(origin);
  const own = await fetchFiles(new Map([origin, ...variants].map((each) => [each, origin])));
  const file = own.get(origin)!;
  const home = await fetchHome(origin, io, step('Fetching the home page').signal);
  await fetchFiles(originsOnTheWay(home.served, origin));
  const ofHome = { bot: bot.name, files, home };
  await fetchFiles(homeOrigins(ofHome));

  await until(() => !sources.isReading.value, step('Reading the lists').signal);
  const infos = sources.infos.value;
  const lists = sources.active.value.filter(
    // The example's made-up clicks have no place in a real site's report.
    ({ kind, identity }) => (kind === 'table' || kind === 'log') && (identity !== EXAMPLE || origin === EXAMPLE_ORIGIN),
  );
  const listsFailed = lists.some(({ id }) => !infos.has(id));
  const keyUrls = (await io.readKeyUrls(origin)) ?? [];
  const fromSources = await io.compute.auditSources(
    {
      origin,
      bot: bot.name,
      roots: sitemapRoots(file.inUse, infos),
      ids: listsFailed ? [] : lists.map(({ id }) => id),
      keyUrls: keyUrls.flatMap(({ path, mustBe }) => (mustBe === 'allowed' ? origin + path : [])),
      faulty,
    },
    io.createSitemapOpener(signal),
    async (origins): Promise<Snapshots> => {
      await fetchFiles(origins);
      step('Testing the URLs');
      return files;
    },
    step('Sitemaps read'),
  );

  const known = { ...ofHome, ...fromSources, listsFailed, snapshot: file.snapshot, keyUrls };
  const targets = pagesToRequest(known);
  const pages = new Map<string, ServedPage>();
  const stopped = await requestPages(targets, io, step('Checking pages'), {
    onPage: (page) => pages.set(page.requested, page),
  });
  await fetchFiles(pageOrigins(targets, pages));

  // It comes last, since a firewall may shut out an address that imitates bots.
  const canCompare = home.served.response?.status === 200 && rulesAreKnown(file.snapshot) && stopped.length === 0;
  const mayAsk = canCompare && !(await io.waitForHost(origin, signal));
  const answers = mayAsk ? await io.askAsBots(`${origin}/`, botsToAskAs(bot), step('Asking as bots')) : undefined;

  const facts: AuditFacts = {
    ...known,
    at: Date.now(),
    variants: variants.map((each) => own.get(each)!.snapshot),
    pages,
    stopped,
    botAnswers: answers && judgeBotAnswers(answers),
    marks,
  };
  const usesOwnCopy = [...files.values()].some(({ suppliedBy }) => suppliedBy);
  return { usesOwnCopy, report: await io.compute.audit(facts, step('Writing the report')), file, infos };
}
