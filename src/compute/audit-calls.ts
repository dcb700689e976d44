import { writeAudit, writeAuditBeforeRun } from '../core/audit/audit';
import { type HostPair, hostPairs } from '../core/audit/duplicate-hosts';
import type { AuditRun, AuditScope } from '../core/audit/facts';
import { type FetchFiles, gatherEvidence, gatherFacts, ownUrls, type Stored } from '../core/audit/gather';
import { type PlannedPage, planAudit, unplannedAmong } from '../core/audit/page-plan';
import { fileOrEmpty } from '../core/compare/versions';
import type { Snapshots } from '../core/crawl/judge-url';
import type { Outcome, Snapshot } from '../core/crawl/snapshot';
import { applyFix, type DraftFix } from '../core/draft/issue-fix';
import type { Listing } from '../core/list/listing';
import type { Audit } from '../core/stored/audit-record';
import { type Control, withPauses } from '../core/task';
import type { Held } from './held';
import { readHistory } from './log-history';

export function auditCalls(held: Held) {
  let plannedFrom: Listing | undefined;

  function storedIn(sourceIds: readonly string[]): Stored {
    return { sources: held.sourcesOf(sourceIds), pages: new Map(held.pages), readHistory };
  }

  return {
    async planAudit(
      scope: AuditScope,
      sourceIds: string[],
      { mostPages, variants }: { mostPages: number; variants: Snapshot[] },
      fetchFiles: FetchFiles,
      control: Control,
    ): Promise<{ plan: PlannedPage[]; pairs: HostPair[] }> {
      const evidence = await gatherEvidence(scope, storedIn(sourceIds), fetchFiles, control);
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
      const facts = await gatherFacts(
        scope,
        { snapshot, startedAt: at, at },
        storedIn(sourceIds),
        async () => files,
        control,
      );
      return withPauses(writeAuditBeforeRun(facts), control);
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
      const facts = await gatherFacts(scope, run, storedIn(sourceIds), fetchFiles, control);
      return withPauses(writeAudit(facts), control);
    },
  };
}
