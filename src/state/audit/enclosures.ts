// The robots.txt and the CSV that go with a report. They rest on what is at hand, so nothing is requested for them.
import type { ReportBasis } from '../../compute/audit-calls';
import type { Reported } from '../../core/audit/enclosures';
import type { FetchFiles } from '../../core/audit/gather';
import type { Outcome } from '../../core/crawl/snapshot';
import type { Control } from '../../core/task';
import type { Files } from '../files';
import { until } from '../reactive';
import type { BeforeRunInputs } from './before-run';
import { countsInAudit, type RunAuditIo } from './run-audit';

export function createEnclosures(inputs: BeforeRunInputs & { files: Files }, io: RunAuditIo) {
  const { origin, files, list, sources, pages, marks } = inputs;
  const { compute } = io;
  const isLoading = (): boolean =>
    sources.isReading.value ||
    pages.isBusy.value ||
    [list.hosts, list.pageHosts].some(({ fetching }) => fetching.isRunning.value);

  const atHand: FetchFiles = async (origins) =>
    new Map([...origins.keys()].flatMap((each) => (files.get(each) ? [[each, files.get(each)!.inUse]] : [])));

  async function basisOf(reported: Reported, { signal }: Control): Promise<ReportBasis> {
    const { origin: audited, bot, file, figures, issues } = reported;
    await until(() => !isLoading(), signal);
    // The audit may be of the form of the host that the site redirects to.
    const { snapshot } = files.get(audited) ?? (await files.load(audited, origin));
    return {
      report: { origin: audited, bot, file, figures, issues },
      scope: { origin: audited, bot, keyUrls: (await io.readKeyUrls(origin)) ?? [], marks: marks.value!, earlier: [] },
      sourceIds: sources.active.value
        .filter((source) => countsInAudit(source, origin) && sources.infos.value.has(source.id))
        .map(({ id }) => id),
      snapshot,
    };
  }

  return {
    read: async (report: Reported, control: Control) =>
      compute.enclosures(await basisOf(report, control), atHand, control),
    writeCsv: async (report: Reported, control: Control) =>
      compute.issueUrlsCsv(await basisOf(report, control), atHand, control),
    /** Keeps what the user has written in the draft. It fails where a fix that is in the report's file does not fit. */
    async fixDraft(report: Reported, draft: Outcome, control: Control): Promise<Uint8Array> {
      return compute.applyAllFixes(await basisOf(report, control), draft, atHand, control);
    },
  };
}
