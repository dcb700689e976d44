// The requests of one audit. It fills the site's store, and the report is derived from all that is stored.
import type { ReadonlySignal } from '@preact/signals';
import type { WorkbenchCalls } from '../../compute/workbench-calls';
import type { AuditRun, AuditScope, EarlierIssue } from '../../core/audit/facts';
import { blocksWholeSite, createLinkGraph } from '../../core/audit/page-plan';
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
import { asBotCheck, type BotAnswers, judgeBotAnswers, standsInForBots } from '../../core/page/user-agent-test';
import type { Audit } from '../../core/stored/audit-record';
import type { Control } from '../../core/task';
import { bareHostname, hostVariants } from '../../core/urls/host-variants';
import type { KeyUrl } from '../../core/watch/key-urls';
import type { Files, FollowedSite, Origins } from '../files';
import type { JobSteps } from '../job';
import type { CheckedPages } from '../list/checked-pages';
import type { List } from '../list/list';
import { createRunMemory } from '../list/request-pages';
import { AUDIT_LINKS, AUDIT_SITEMAPS, EXAMPLE, type Sources } from '../list/sources';
import { until } from '../reactive';
import { crawl } from './crawl';

export interface RunAuditIo {
  compute: WorkbenchCalls;
  waitForHost: (url: string, cancelled: AbortSignal) => Promise<StopCause | undefined>;
  testUserAgents: (url: string, bots: readonly Bot[], control: Control) => Promise<BotAnswers>;
  readKeyUrls: (origin: string) => Promise<KeyUrl[] | undefined>;
}

export interface AuditInputs {
  origin: string;
  bot: ReadonlySignal<Bot>;
  files: Files;
  live: FollowedSite;
  list: List;
  sources: Sources;
  pages: CheckedPages;
  keyUrls: ReadonlySignal<KeyUrl[] | undefined>;
  marks: ReadonlySignal<Mark[] | undefined>;
}

interface Subject extends Pick<AuditInputs, 'origin' | 'files' | 'sources' | 'pages'> {
  bot: Bot;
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

/** Where no sitemap is known, it tries the usual URL. */
async function readSitemaps(
  file: Snapshot,
  sources: Sources,
  { step }: JobSteps,
): Promise<Pick<AuditRun, 'unnamedSitemaps' | 'triedSitemap'>> {
  await until(() => !sources.isReading.value, step('Reading the sources').signal);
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
  const sourcesInUse = (): string[] =>
    sources.active.value.filter((source) => countsInAudit(source, named)).map(({ id }) => id);

  const memory = createRunMemory();
  /** After the robots.txt of each form of its host. */
  async function requestHome(of: string): Promise<ServedPage> {
    await fetchFiles(new Map([of, ...hostVariants(of)].map((each) => [each, named])));
    const target: PageTarget = { url: `${of}/`, initiator: of, trust: 'crawled' };
    const tries: ServedPage[] = [];
    const options = { memory, isAlone: true, onPage: (page: ServedPage) => tries.push(page) };
    const [stopped] = await pages.request([target], step('Fetching the home page'), options);
    const stop = tries.length > 0 ? await io.waitForHost(target.url, signal) : stopped!.cause;
    if (stop) throw stopError(target.url, stop);
    return tries.at(-1)!;
  }

  const startedAt = Date.now();
  const namedHome = await requestHome(named);
  const origin = livingOrigin(namedHome);
  const home = origin === named ? namedHome : await requestHome(origin);
  const file = fetched.get(origin)!;
  const variants = hostVariants(origin).map((each) => fetched.get(each)!.snapshot);
  const sitemaps = await readSitemaps(file.inUse, sources, steps);

  const keyUrls = (await io.readKeyUrls(named)) ?? [];
  const namedOrigin = origin === named ? undefined : named;
  const scope: AuditScope = { origin, namedOrigin, bot: bot.name, keyUrls, marks, earlier };
  const listIds = sourcesInUse();
  const toPlan = { scope, sourceIds: listIds, mostPages, variants };
  const { plan, pairs } = await io.compute.planAudit(toPlan, fetchFiles, step('Testing the URLs'));

  const graph = createLinkGraph(file.inUse, bot, subject.followsBlockedLinks && blocksWholeSite(file.inUse, bot));
  const toCrawl = { home, plan, mostPages, graph, pages, memory };
  const { planned, stopped, suspects } = await crawl(toCrawl, io.compute, step('Checking pages'));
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
  const botChecks = suspects.filter((page) => answers && standsInForBots(page, answers));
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
  const basis = { scope, sourceIds: sourcesInUse(), run };
  const report = await io.compute.audit(basis, fetchFiles, step('Writing the report'));
  const usesOwnCopy = [...fetched.values()].some(({ ownCopy }) => ownCopy);
  return { report, file, usesOwnCopy, infos, pagesVersion };
}
