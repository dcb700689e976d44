// A site's audits are on disk. Those of a private window are in memory, until its last window closes.

import { storage } from 'webextension-polyfill';
import { noAudits, type SiteAudits } from '../../core/stored/audit-record';
import { announce, deliver } from '../changes';
import { inPrivateWindow } from '../environment';
import { readSession, siteKey } from './session';
import { userData } from './user-data';

export async function readAudits(origin: string): Promise<SiteAudits> {
  const kept = inPrivateWindow
    ? readSession<SiteAudits>(siteKey('audit', origin))
    : (await userData()).get('audits', origin);
  return (await kept) ?? noAudits(origin);
}

/** In one transaction, or in memory under a lock, so that two tabs lose none of each other's. */
export async function changeAudits(origin: string, change: (kept: SiteAudits) => SiteAudits): Promise<void> {
  if (inPrivateWindow) {
    const key = siteKey('audit', origin);
    await navigator.locks.request(key, async () => storage.session.set({ [key]: change(await readAudits(origin)) }));
    // The browser tells of it too, but perhaps after the writer has gone on.
    return deliver({ topic: 'audit', key: origin });
  }
  const { store, done } = (await userData()).transaction('audits', 'readwrite');
  const next = change((await store.get(origin)) ?? noAudits(origin));
  const isEmpty = next.audits.length + next.leftOut.length + next.notes.length === 0;
  await Promise.all([isEmpty ? store.delete(origin) : store.put(next), done]);
  announce({ topic: 'audit', key: origin });
}

export async function auditUsage(): Promise<{ audits: number; bytes: number }> {
  const usage = { audits: 0, bytes: 0 };
  for await (const { value } of (await userData()).transaction('audits').store) {
    usage.audits += value.audits.length;
    usage.bytes += new Blob([JSON.stringify(value)]).size;
  }
  return usage;
}
