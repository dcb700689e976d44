// A site's last report is held in memory, where it outlasts a reload.
import { storage } from 'webextension-polyfill';
import type { Audit } from '../../core/audit/audit';
import { siteKey } from './session';

export async function readAudit(origin: string): Promise<Audit | undefined> {
  const key = siteKey('audit', origin);
  return (await storage.session.get(key))[key] as Audit | undefined;
}

export function forgetAudit(origin: string): Promise<void> {
  return storage.session.remove(siteKey('audit', origin));
}

/** An older one never comes back in place of one that has no room. */
export function keepAudit(audit: Audit): Promise<void> {
  return storage.session.set({ [siteKey('audit', audit.origin)]: audit }).catch(() => forgetAudit(audit.origin));
}
