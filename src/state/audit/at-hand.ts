// What an audit works out from the files, lists and pages that the workspace holds. Nothing is requested for it.

import { computed, effect, type ReadonlySignal, signal } from '@preact/signals';
import type { AuditBasis } from '../../compute/audit-calls';
import type { WorkbenchCalls } from '../../compute/workbench-calls';
import type { Reported } from '../../core/audit/enclosures';
import type { FetchFiles } from '../../core/audit/facts';
import type { Outcome } from '../../core/crawl/snapshot';
import type { SourceRecord } from '../../core/list/workspace';
import type { Control } from '../../core/task';
import type { Sources } from '../list/sources';
import { errorOf, resource, until } from '../reactive';
import { type AuditInputs, countsInAudit, isAbout, type RunAuditIo } from './run-audit';

const idsOfRead = ({ active, infos }: Sources, counts: (source: SourceRecord) => boolean): string[] =>
  active.value.filter((source) => infos.value.has(source.id) && counts(source)).map(({ id }) => id);

const isLoading = ({ sources, pages, list }: AuditInputs): boolean =>
  sources.isReading.value || pages.isBusy.value || list.hosts.fetching.isRunning.value;

/** The issues that need no run. They are worked out only while `isWanted`, since with a large list it would hold up the other views. */
export function createBeforeRun(inputs: AuditInputs, isWanted: ReadonlySignal<boolean>, compute: WorkbenchCalls) {
  const { origin, bot, live, list, sources, pages, keyUrls, marks } = inputs;
  const basis = computed(() => {
    const file = live.file.value;
    if (!file || !marks.value) return undefined;
    return {
      scope: { origin, bot: bot.value.name, keyUrls: keyUrls.value ?? [], marks: marks.value, earlier: [] },
      sourceIds: idsOfRead(sources, (source) => isAbout(source, origin)),
      snapshot: file.snapshot,
      files: new Map([...list.pageHosts.snapshots.value, ...list.hosts.snapshots.value, [origin, file.inUse]]),
      pagesVersion: pages.version.value,
    };
  });
  const asked = signal<typeof basis.value>();
  effect(() => {
    if (isWanted.value) asked.value = basis.value;
  });
  const audit = resource((control) => {
    if (!asked.value) return undefined;
    const { scope, sourceIds, snapshot, files } = asked.value;
    const at = Date.now();
    return compute.audit({ scope, sourceIds, run: { snapshot, startedAt: at, at } }, async () => files, control);
  });
  return {
    audit: computed(() => audit.value),
    /** False while what it rests on has changed, or is still being read. */
    isCurrent: computed(() => asked.value === basis.value && !audit.pending.value && !isLoading(inputs)),
    error: computed(() => errorOf(audit)),
  };
}

/** The robots.txt and the CSV that go with a report. */
export function createEnclosures(inputs: AuditInputs, { compute, readKeyUrls }: RunAuditIo) {
  const { origin, files, list, sources, marks } = inputs;
  const atHand: FetchFiles = async (origins) =>
    new Map([...origins.keys()].flatMap((each) => (files.get(each) ? [[each, files.get(each)!.inUse]] : [])));

  async function basisOf({ origin: audited, bot }: Reported, control: Control): Promise<AuditBasis> {
    await until(() => !isLoading(inputs) && !list.pageHosts.fetching.isRunning.value, control.signal);
    // The audit may be of the form of the host that the site redirects to.
    const { snapshot } = files.get(audited) ?? (await files.load(audited, origin));
    return {
      scope: { origin: audited, bot, keyUrls: (await readKeyUrls(origin)) ?? [], marks: marks.value!, earlier: [] },
      sourceIds: idsOfRead(sources, (source) => countsInAudit(source, origin)),
      run: { snapshot, startedAt: 0, at: Date.now() },
    };
  }

  return {
    read: async (report: Reported, control: Control) =>
      compute.enclosures(report, await basisOf(report, control), atHand, control),
    writeCsv: async (report: Reported, control: Control) =>
      compute.issueUrlsCsv(report, await basisOf(report, control), atHand, control),
    /** Keeps what the user has written in the draft. It fails where a fix that is in the report's file does not fit. */
    fixDraft: async (report: Reported, draft: Outcome, control: Control) =>
      compute.applyAllFixes(report, draft, await basisOf(report, control), atHand, control),
  };
}
