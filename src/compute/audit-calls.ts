import { writeAudit } from '../core/audit/audit';
import { type HostPair, hostPairs } from '../core/audit/duplicate-hosts';
import type { AuditRun, AuditScope } from '../core/audit/facts';
import { type FetchFiles, gatherEvidence, gatherFacts, type Stored } from '../core/audit/gather';
import { type PlannedPage, planAudit, unplannedAmong } from '../core/audit/page-plan';
import type { Snapshot } from '../core/crawl/snapshot';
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
