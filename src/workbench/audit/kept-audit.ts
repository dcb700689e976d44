// A report is kept in its tab, where it outlasts a reload and a visit to another site. A private tab's is in memory.
import type { Audit } from '../../core/report/audit/audit';

const keyOf = (origin: string): string => `audit ${origin}`;

export function keptAudit(origin: string): Audit | undefined {
  return JSON.parse(sessionStorage.getItem(keyOf(origin)) ?? 'null') ?? undefined;
}

/** Where the tab has no room for it, an older one must not come back in its place. */
export function keepAudit(audit: Audit): void {
  sessionStorage.removeItem(keyOf(audit.origin));
  try {
    sessionStorage.setItem(keyOf(audit.origin), JSON.stringify(audit));
  } catch (error) {
    if ((error as DOMException).name !== 'QuotaExceededError') throw error;
  }
}
