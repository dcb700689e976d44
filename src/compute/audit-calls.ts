import { draftWithAllFixes } from '../core/audit/all-fixes';
import { writeAudit } from '../core/audit/audit';
import { type Enclosures, enclosuresOf, issueUrlTable, type Reported } from '../core/audit/enclosures';
import type { AuditRun, AuditScope } from '../core/audit/facts';
import {
  type FetchFiles,
  gatherEvidence,
  gatherFacts,
  gatherListFacts,
  ownUrls,
  type Stored,
} from '../core/audit/gather';
import { type HostPair, hostPairs } from '../core/audit/host-checks';
import { type PlannedPage, planAudit, unplannedAmong } from '../core/audit/page-plan';
import { fileOrEmpty } from '../core/compare/versions';
import type { Snapshots } from '../core/crawl/judge-url';
import type { Outcome, Snapshot } from '../core/crawl/snapshot';
import { applyFix, type DraftFix } from '../core/draft/issue-fix';
import type { Listing } from '../core/list/listing';
import { toCsv } from '../core/list/write-csv';
import type { Audit } from '../core/stored/audit-record';
import { type Control, withPauses } from '../core/task';
import { type Held, readHistory } from './held';

/** A report, and what the site's evidence is gathered from anew. */
export interface ReportBasis {
  report: Reported;
  scope: AuditScope;
  sourceIds: string[];
  snapshot: Snapshot;
}

export function auditCalls(held: Held) {
  let plannedFrom: Listing | undefined;

  function storedIn(sourceIds: readonly string[], fetchFiles: FetchFiles): Stored {
    return { sources: held.countedSources(sourceIds).sources, pages: new Map(held.pages), fetchFiles, readHistory };
  }

  function factsFor({ scope, sourceIds, snapshot }: ReportBasis, files: FetchFiles, control: Control) {
    return gatherListFacts(scope, { snapshot, startedAt: 0, at: Date.now() }, storedIn(sourceIds, files), control);
  }

  return {
    async enclosures(basis: ReportBasis, files: FetchFiles, control: Control): Promise<Enclosures> {
      return withPauses(enclosuresOf(await factsFor(basis, files, control), basis.report), control);
    },

    async issueUrlsCsv(basis: ReportBasis, files: FetchFiles, control: Control): Promise<Blob> {
      const { header, rows } = issueUrlTable(await factsFor(basis, files, control), basis.report);
      return toCsv(header, rows.length, (at) => rows[at]!, control);
    },

    async applyAllFixes(basis: ReportBasis, draft: Outcome, files: FetchFiles, control: Control): Promise<Uint8Array> {
      const facts = await factsFor(basis, files, control);
      return withPauses(draftWithAllFixes(facts, basis.report.issues, fileOrEmpty(draft)), control);
    },

    async planAudit(
      scope: AuditScope,
      sourceIds: string[],
      { mostPages, variants }: { mostPages: number; variants: Snapshot[] },
      fetchFiles: FetchFiles,
      control: Control,
    ): Promise<{ plan: PlannedPage[]; pairs: HostPair[] }> {
      const evidence = await gatherEvidence(scope, storedIn(sourceIds, fetchFiles), control);
      plannedFrom = evidence.listing;
      return { plan: planAudit(evidence, scope.earlier, mostPages), pairs: hostPairs(evidence, variants) };
    },

    /** `files` are those that the view has. It requests nothing. */
    async auditBeforeRun(
      scope: AuditScope,
      sourceIds: string[],
      snapshot: Snapshot,
      files: Snapshots,
      control: Control,
    ): Promise<Audit> {
      const at = Date.now();
      const stored = storedIn(sourceIds, async () => files);
      return withPauses(
        writeAudit(await gatherFacts(scope, { snapshot, startedAt: at, at }, stored, control)),
        control,
      );
    },

    ownUrls: (scope: AuditScope): string[] => ownUrls(scope, held.pages),

    applyFix: (draft: Outcome, origin: string, fix: DraftFix, control: Control): Promise<Uint8Array> =>
      withPauses(applyFix(fileOrEmpty(draft), origin, fix), control),

    /** By the lists of the last plan. */
    unplannedAmong: (urls: string[]): string[] => unplannedAmong(plannedFrom!, urls),

    async audit(
      scope: AuditScope,
      sourceIds: string[],
      run: AuditRun,
      fetchFiles: FetchFiles,
      control: Control,
    ): Promise<Audit> {
      plannedFrom = undefined;
      const facts = await gatherFacts(scope, run, storedIn(sourceIds, fetchFiles), control);
      return withPauses(writeAudit(facts), control);
    },
  };
}
