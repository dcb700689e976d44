// Running a site's audit, and its last report.
import { computed, type ReadonlySignal, signal } from '@preact/signals';
import type { WorkbenchCalls } from '../compute/workbench-calls';
import type { Audit } from '../core/audit/audit';
import type { AuditFacts } from '../core/audit/facts';
import { homeOrigins } from '../core/audit/home-checks';
import type { Bot } from '../core/bots/bot';
import { botLabel } from '../core/bots/lookup';
import type { Snapshots } from '../core/crawl/judge-url';
import type { SiteFile } from '../core/crawl/site-file';
import { isSameOutcome } from '../core/crawl/snapshot';
import { EXAMPLE_ORIGIN } from '../core/example-site';
import { namedSitemaps } from '../core/import/sitemaps/named-sitemaps';
import type { KeyUrl } from '../core/sites/key-urls';
import { hostVariants } from '../core/urls/host-variants';
import type { OnChange } from '../platform/changes';
import type { Files, Origins } from './files';
import { createJob, type Job, type JobSteps } from './job';
import { EXAMPLE, type Sources, type SourcesIo } from './lists/sources';
import { resource, revision, track, until } from './reactive';

export interface AuditIo extends Pick<SourcesIo, 'openSitemap'> {
  compute: WorkbenchCalls;
  onChange: OnChange;
  fetchPage: (url: string, namedBy: string, signal: AbortSignal) => Promise<AuditFacts['home']>;
  readKeyUrls: (origin: string) => Promise<KeyUrl[] | undefined>;
  readAudit: (origin: string) => Promise<Audit | undefined>;
  keepAudit: (audit: Audit) => Promise<void>;
  forgetAudit: (origin: string) => Promise<void>;
}

interface Inputs {
  origin: string;
  bot: ReadonlySignal<Bot>;
  files: Files;
  sources: Sources;
}

export interface AuditModel {
  report: ReadonlySignal<Audit | undefined>;
  /** Why the report should not be sent as it is. */
  staleness: ReadonlySignal<string | undefined>;
  job: Job;
  run: () => Promise<void>;
}

/** A report, with what it was made from. */
interface Made {
  report: Audit;
  file: SiteFile;
  bot: Bot;
  infos: Sources['infos']['value'];
}

/** Makes the requests that the view has announced. It reads the site and its sources, and nothing that a table shows. */
async function audit(
  { origin, bot: { value: bot }, files, sources }: Inputs,
  io: AuditIo,
  { signal: cancelled, step }: JobSteps,
): Promise<Made> {
  const fetchFiles = async (origins: Origins, label: string): Promise<Snapshots> =>
    new Map([...(await files.loadAll(origins, step(label)))].map(([each, { inUse }]) => [each, inUse]));
  const variants = hostVariants(origin);
  const own = await files.loadAll(
    new Map([origin, ...variants].map((each) => [each, origin])),
    step('Fetching robots.txt'),
    0,
  );
  const file = own.get(origin)!;

  const home = await io.fetchPage(`${origin}/`, origin, step('Fetching the home page').signal);
  const otherHosts = await fetchFiles(homeOrigins(origin, home), 'Fetching its other hosts’ robots.txt');

  const roots = namedSitemaps(file.inUse);
  const filesFor = (whose: string) => (origins: Origins) =>
    fetchFiles(origins, `Fetching robots.txt for the ${whose} URLs`);
  const sitemaps =
    roots.length > 0
      ? await io.compute.auditSitemaps(
          roots,
          bot.name,
          (source) => io.openSitemap(source, cancelled),
          filesFor('sitemaps’'),
          step('Sitemaps read'),
        )
      : undefined;

  await until(() => !sources.isReading.value, step('Reading the lists').signal);
  const infos = sources.infos.value;
  // The example's made-up clicks have no place in a real site's report.
  const ids = sources.active.value.flatMap(({ id, identity }) =>
    identity !== EXAMPLE || origin === EXAMPLE_ORIGIN ? id : [],
  );
  const lists = ids.every((id) => infos.has(id))
    ? ids.length > 0 &&
      (await io.compute.auditLists(ids, bot.name, filesFor('listed'), step('Testing the lists', true)))
    : { list: 'not-ready' as const };

  const facts: AuditFacts = {
    at: Date.now(),
    bot: bot.name,
    snapshot: file.snapshot,
    ownCopy: file.ownCopy,
    variants: variants.map((each) => own.get(each)!.snapshot),
    home,
    otherHosts: [...otherHosts.values()],
    sitemaps,
    keyUrls: (await io.readKeyUrls(origin)) ?? [],
    ...lists,
  };
  return { report: await io.compute.audit(facts, step('Writing the report')), file, bot, infos };
}

function whyStale(made: Made | undefined, { origin, bot, files, sources }: Inputs): string | undefined {
  if (!made) return 'This report is from earlier, and the site may have changed since.';
  const { snapshot, ownCopy } = files.get(origin)!;
  if (!isSameOutcome(made.file.snapshot.outcome, snapshot.outcome)) return 'robots.txt has changed since this audit.';
  if (made.file.ownCopy?.outcome !== ownCopy?.outcome) return 'Your copy of robots.txt has changed since this audit.';
  if (made.bot.name !== bot.value.name) return `This report is for ${botLabel(made.bot)}, not ${botLabel(bot.value)}.`;
  return made.infos === sources.infos.value ? undefined : 'The lists under URLs have changed since this audit.';
}

export function createAudit(inputs: Inputs, io: AuditIo): AuditModel {
  const { origin } = inputs;
  const changes = revision(io.onChange, ['audit'], () => origin);
  const kept = resource(() => {
    track(changes);
    return io.readAudit(origin);
  });
  const made = signal<Made>();
  const job = createJob();
  const report = computed(() => made.value?.report ?? kept.value);
  return {
    report,
    staleness: computed(() => (report.value && !job.isRunning.value ? whyStale(made.value, inputs) : undefined)),
    job,
    run: () =>
      job.start(async (steps) => {
        const done = await audit(inputs, io, steps);
        steps.signal.throwIfAborted();
        made.value = done;
        // It would quote the user's copy of the file after they have had that forgotten.
        await (done.file.ownCopy ? io.forgetAudit(origin) : io.keepAudit(done.report));
      }),
  };
}
