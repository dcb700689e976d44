import { writeAudit } from '../core/audit/audit';
import {
  draftWithAllFixes,
  type Enclosures,
  enclosuresOf,
  issueUrlTable,
  type Reported,
} from '../core/audit/enclosures';
import {
  type AuditScope,
  type FetchFiles,
  gatherEvidence,
  gatherFacts,
  gatherListFacts,
  type ListFacts,
  ownUrls,
  type Run,
  type Stored,
} from '../core/audit/facts';
import { hostPairs } from '../core/audit/host-checks';
import { planAudit, unplannedAmong } from '../core/audit/page-plan';
import { fileOrEmpty } from '../core/compare/versions';
import type { Outcome, Snapshot } from '../core/crawl/snapshot';
import { applyFix, type DraftFix } from '../core/draft/issue-fix';
import type { Listing } from '../core/list/listing';
import { toCsv } from '../core/list/write-csv';
import type { Audit } from '../core/stored/audit-record';
import { type Control, withPauses } from '../core/task';
import { type Held, readHistory } from './held';

/** What the site's evidence is gathered from. */
export interface AuditBasis {
  scope: AuditScope;
  sourceIds: string[];
  run: Run;
}

type PlanBasis = Omit<AuditBasis, 'run'> & { mostPages: number; variants: Snapshot[] };

export function auditCalls(held: Held) {
  let plannedFrom: Listing | undefined;

  function storedIn(sourceIds: readonly string[], fetchFiles: FetchFiles): Stored {
    return { sources: held.countedSources(sourceIds).sources, pages: new Map(held.pages), fetchFiles, readHistory };
  }

  const factsFor = ({ scope, sourceIds, run }: AuditBasis, files: FetchFiles, control: Control): Promise<ListFacts> =>
    gatherListFacts(scope, run, storedIn(sourceIds, files), control);

  return {
    async planAudit({ scope, sourceIds, mostPages, variants }: PlanBasis, files: FetchFiles, control: Control) {
      const evidence = await gatherEvidence(scope, storedIn(sourceIds, files), control);
      plannedFrom = evidence.listing;
      return { plan: planAudit(evidence, scope.earlier, mostPages), pairs: hostPairs(evidence, variants) };
    },

    /** By the lists of the last plan. */
    unplannedAmong: (urls: string[]): string[] => unplannedAmong(plannedFrom!, urls),

    ownUrls: (scope: AuditScope): string[] => ownUrls(scope, held.pages),

    async audit({ scope, sourceIds, run }: AuditBasis, files: FetchFiles, control: Control): Promise<Audit> {
      plannedFrom = undefined;
      return withPauses(writeAudit(await gatherFacts(scope, run, storedIn(sourceIds, files), control)), control);
    },

    async enclosures(report: Reported, basis: AuditBasis, files: FetchFiles, control: Control): Promise<Enclosures> {
      return withPauses(enclosuresOf(await factsFor(basis, files, control), report), control);
    },

    async issueUrlsCsv(report: Reported, basis: AuditBasis, files: FetchFiles, control: Control): Promise<Blob> {
      const { header, rows } = issueUrlTable(await factsFor(basis, files, control), report);
      return toCsv(header, rows.length, (at) => rows[at]!, control);
    },

    async applyAllFixes(report: Reported, draft: Outcome, basis: AuditBasis, files: FetchFiles, control: Control) {
      const facts = await factsFor(basis, files, control);
      return withPauses(draftWithAllFixes(facts, report.issues, fileOrEmpty(draft)), control);
    },

    applyFix: (draft: Outcome, origin: string, fix: DraftFix, control: Control): Promise<Uint8Array> =>
      withPauses(applyFix(fileOrEmpty(draft), origin, fix), control),
  };
}
