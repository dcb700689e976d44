// The requests of one audit. It fills the site's store, and the report is derived from all that is stored.
import type { WorkbenchCalls } from '../../compute/workbench-calls';
import type { AuditRun, AuditScope, EarlierIssue } from '../../core/audit/facts';
import { createLinkGraph } from '../../core/audit/link-graph';
import { blocksWholeSite } from '../../core/audit/page-plan';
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
import { livingOrigin } from '../../core/list/site-home';
import type { SourceRecord } from '../../core/list/workspace';
import type { ServedPage } from '../../core/page/indexing/facts';
import type { StopCause } from '../../core/page/requests/back-off';
import { type PageTarget, stopError } from '../../core/page/requests/page-requests';
import {
  asBotCheck,
  type BotAnswers,
  judgeBotAnswers,
  mayBeBotCheck,
  standsInForBots,
} from '../../core/page/user-agent-test';
import type { Audit } from '../../core/stored/audit-record';
import type { Control } from '../../core/task';
import { bareHostname, hostVariants } from '../../core/urls/host-variants';
import type { KeyUrl } from '../../core/watch/key-urls';
import type { Files, Origins } from '../files';
import type { JobSteps } from '../job';
import type { CheckedPages } from '../list/checked-pages';
import { createRunMemory, type RunMemory } from '../list/request-pages';
import { AUDIT_LINKS, AUDIT_SITEMAPS, EXAMPLE, type Sources } from '../list/sources';
import { until } from '../reactive';
import { crawl } from './crawl';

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
  /** Holds only where the whole site is blocked. */
  followsBlockedLinks: boolean;
}

/** A report, with what it was made from. */
export interface Made {
  report: Audit;
  file: SiteFile;
  usesOwnCopy: boolean;
  infos: Sources['infos']['value'];
  pagesVersion: number;
}

/** Those that robots.txt names, and those that the user added. All are read anew, since a saved copy may be old. */
export function sitemapRoots(file: Snapshot, { active, infos }: Sources): SitemapSource[] {
  const read = active.value
    .filter(({ identity }) => identity !== AUDIT_SITEMAPS)
    .flatMap(({ id }) => infos.value.get(id)?.sitemaps?.files[0] ?? []);
  // A URL that was tried and gave nothing is no sitemap of the site's.
  const roots = [...namedSitemaps(file), ...read.filter(({ entries }) => entries > 0)];
  return [...Map.groupBy(roots, ({ url }) => url)].map(([url, [first]]) => ({ url, initiator: first!.initiator }));
}

/** The example's made-up clicks have no place in a real site's report. */
export const isAbout = ({ identity }: SourceRecord, origin: string): boolean =>
  identity !== EXAMPLE || origin === EXAMPLE_ORIGIN;

export const countsInAudit = (source: SourceRecord, origin: string): boolean =>
  source.kind === 'sitemaps' ? source.identity === AUDIT_SITEMAPS : isAbout(source, origin);

async function requestHome(
  origin: string,
  { pages }: Subject,
  memory: RunMemory,
  io: RunAuditIo,
  control: Control,
): Promise<ServedPage> {
  const url = `${origin}/`;
  let home: ServedPage | undefined;
  const [stopped] = await pages.request([{ url, initiator: origin, trust: 'crawled' }], control, {
    memory,
    isAlone: true,
    onPage(page) {
      home = page;
    },
  });
  const stop = home ? await io.waitForHost(url, control.signal) : stopped!.cause;
  if (stop) throw stopError(url, stop);
  return home!;
}

/** Where no sitemap is known, it tries the usual URL. */
async function readSitemaps(
  file: Snapshot,
  sources: Sources,
  { step }: JobSteps,
): Promise<Pick<AuditRun, 'unnamedSitemaps' | 'triedSitemap'>> {
  await until(() => !sources.isReading.value, step('Reading the lists').signal);
  const known = sitemapRoots(file, sources);
  const isGuess = known.length === 0;
  const roots = isGuess ? [{ url: `${file.origin}/sitemap.xml`, initiator: file.origin }] : known;
  const { sitemaps } = await sources.readSitemapsForAudit(roots, isGuess, step('Sitemaps read'));
  const named = new Set(namedSitemaps(file).map(({ url }) => url));
  return {
    unnamedSitemaps: known.map(({ url }) => url).filter((url) => !named.has(url)),
    triedSitemap: isGuess ? sitemaps!.files[0] : undefined,
  };
}

export async function runAudit(subject: Subject, io: RunAuditIo, steps: JobSteps): Promise<Made> {
  const { signal, step } = steps;
  const { origin: named, bot, sources, pages, marks, earlier, mostPages } = subject;
  const fetched = new Map<string, SiteFile>();
  /** Each host is asked once, and anew: the audit may be run to confirm a fix. */
  async function fetchFiles(origins: Origins): Promise<Snapshots> {
    const missing = new Map([...origins].filter(([each]) => !fetched.has(each)));
    const loaded = await subject.files.loadAll(missing, step('Fetching robots.txt'), 0);
    for (const [each, file] of loaded) fetched.set(each, file);
    step('Testing the URLs');
    return new Map([...fetched].map(([each, { inUse }]) => [each, inUse]));
  }
  const fetchForms = (of: string): Promise<Snapshots> =>
    fetchFiles(new Map([of, ...hostVariants(of)].map((each) => [each, named])));
  const sourcesInUse = (): string[] =>
    sources.active.value.filter((source) => countsInAudit(source, named)).map(({ id }) => id);

  const startedAt = Date.now();
  const memory = createRunMemory();
  await fetchForms(named);
  let home = await requestHome(named, subject, memory, io, step('Fetching the home page'));
  const origin = livingOrigin(home);
  if (origin !== named) {
    await fetchForms(origin);
    home = await requestHome(origin, subject, memory, io, step('Fetching the home page'));
  }
  const file = fetched.get(origin)!;
  const variants = hostVariants(origin).map((each) => fetched.get(each)!.snapshot);
  const sitemaps = await readSitemaps(file.inUse, sources, steps);

  const keyUrls = (await io.readKeyUrls(named)) ?? [];
  const namedOrigin = origin === named ? undefined : named;
  const scope: AuditScope = { origin, namedOrigin, bot: bot.name, keyUrls, marks, earlier };
  const listIds = sourcesInUse();
  const { plan, pairs } = await io.compute.planAudit(
    scope,
    listIds,
    { mostPages, variants },
    fetchFiles,
    step('Testing the URLs'),
  );

  const graph = createLinkGraph(file.inUse, bot, subject.followsBlockedLinks && blocksWholeSite(file.inUse, bot));
  const suspects = new Map<string, ServedPage>();
  function onPage(page: ServedPage): void {
    graph.add(page);
    if (mayBeBotCheck(page)) suspects.set(page.requested, { ...page, markup: { ...page.markup!, links: undefined } });
  }
  onPage(home);
  const checking = step('Checking pages');
  // The home page has been requested, but not what it names, nor the site's made-up URL.
  const homeTarget: PageTarget = { url: home.requested, initiator: origin, trust: 'crawled' };
  const { planned, stopped } = await crawl({
    origin,
    plan,
    room: mostPages - 1,
    graph,
    wasRequested: (url) => memory.requested.has(url),
    unplannedAmong: (urls) => io.compute.unplannedAmong(urls),
    request(wave, before) {
      const onProgress = (done: number, total: number) => checking.onProgress(before + done, before + total);
      return pages.request([homeTarget, ...wave], { signal, onProgress }, { memory, onPage });
    },
  });
  const linkIds = sources.active.value.filter(({ identity }) => identity === AUDIT_LINKS).map(({ id }) => id);
  await sources.keepAuditLinks(origin, graph.inlinks, await io.compute.ownUrls(scope));
  const infos = sources.infos.value;

  const toCompare = [...new Set(pairs.flatMap(({ other, own }) => [other, own]))]
    .filter((url) => stopped.length === 0 && !memory.requested.has(url))
    .map((url): PageTarget => ({ url, initiator: origin, trust: 'crawled' }));
  const hostPages = await pages.sample(toCompare, step('Comparing hosts'));

  // It comes last, since a firewall may shut out an address that imitates bots.
  const canCompare = home.response?.status === 200 && rulesAreKnown(file.snapshot) && stopped.length === 0;
  const mayTest = canCompare && !(await io.waitForHost(origin, signal));
  const answers = mayTest
    ? await io.testUserAgents(`${origin}/`, botsToTestAs(bot), step('Testing user agents'))
    : undefined;
  const botChecks = [...suspects.values()].filter((page) => answers && standsInForBots(page, answers));
  if (botChecks.length > 0) await pages.replace(botChecks.map(asBotCheck));

  const run: AuditRun = {
    startedAt,
    at: Date.now(),
    snapshot: file.snapshot,
    variants,
    planned,
    stopped,
    missingPage: memory.missingPages.get(bareHostname(origin)),
    hostPages,
    linkStop: graph.stopAt(home),
    tooDeep: graph.tooDeep(),
    botAnswers: answers && judgeBotAnswers(answers),
    ...sitemaps,
    // A list may also have been removed during the run.
    listsFailed: listIds.some((id) => !linkIds.includes(id) && !sources.infos.value.has(id)),
  };
  const pagesVersion = pages.version.value;
  const report = await io.compute.audit(scope, sourcesInUse(), run, fetchFiles, step('Writing the report'));
  const usesOwnCopy = [...fetched.values()].some(({ ownCopy }) => ownCopy);
  return { report, file, usesOwnCopy, infos, pagesVersion };
}
