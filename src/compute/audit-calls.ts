import { writeAudit } from '../core/audit/audit';
import type { AuditRun, AuditScope } from '../core/audit/facts';
import { type FetchFiles, gatherEvidence, gatherFacts, type Stored } from '../core/audit/gather';
import { type PlannedPage, planAudit } from '../core/audit/page-plan';
import type { Audit } from '../core/stored/audit-record';
import { type Control, withPauses } from '../core/task';
import type { Held } from './held';
import { readHistory } from './log-history';

export function auditCalls(held: Held) {
  function storedIn(sourceIds: readonly string[]): Stored {
    return { sources: held.sourcesOf(sourceIds), pages: new Map(held.pages), readHistory };
  }

  return {
    async planAudit(
      scope: AuditScope,
      sourceIds: string[],
      mostPages: number,
      fetchFiles: FetchFiles,
      control: Control,
    ): Promise<PlannedPage[]> {
      const evidence = await gatherEvidence(scope, storedIn(sourceIds), fetchFiles, control);
      return planAudit(evidence, scope.earlier, mostPages);
    },

    async audit(
      scope: AuditScope,
      sourceIds: string[],
      run: AuditRun,
      fetchFiles: FetchFiles,
      control: Control,
    ): Promise<Audit> {
      const facts = await gatherFacts(scope, run, storedIn(sourceIds), fetchFiles, control);
      return withPauses(writeAudit(facts), control);
    },
  };
}
