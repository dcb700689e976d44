// A report is kept in its tab, where it outlasts a reload and a visit to another site. A private tab's is in memory.
import type { Audit } from '../../core/report/audit/audit';

const keyOf = (origin: string): string => `audit ${origin}`;

export function keptAudit(origin: string): Audit | undefined {
  return JSON.parse(sessionStorage.getItem(keyOf(origin)) ?? 'null') ?? undefined;
}

/** An older one never comes back in place of one that is not kept, or has no room. */
export function keepAudit(origin: string, audit: Audit | undefined): void {
  sessionStorage.removeItem(keyOf(origin));
  try {
    if (audit) sessionStorage.setItem(keyOf(origin), JSON.stringify(audit));
  } catch (error) {
    if ((error as DOMException).name !== 'QuotaExceededError') throw error;
  }
}
