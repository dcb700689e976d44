import type { Settings } from '../../core/settings/settings';
import { readExport, writeExport } from '../../core/stored/export-file';
import { type ImportPlan, mergeSettings, planImport } from '../../core/stored/plan-import';
import { bySite, EXPORTED_STORES, type UserData, type UserRecords } from '../../core/stored/stores';
import { messageOf } from '../../core/text/format';
import { announce } from '../changes';
import { loadSettings, saveSettings } from './settings';
import { USER_STORES, type UserTransaction, userData } from './user-data';

async function recordsIn(transaction: UserTransaction): Promise<UserRecords> {
  const read = EXPORTED_STORES.map(async (name) => [name, await transaction.objectStore(name).getAll()]);
  return Object.fromEntries(await Promise.all(read));
}

export async function readUserRecords(): Promise<UserRecords> {
  return recordsIn((await userData()).transaction(USER_STORES));
}

export async function exportUserData(): Promise<Blob[]> {
  return writeExport({ settings: await loadSettings(), ...(await readUserRecords()) });
}

async function addRecords(imported: UserData, settings: Settings): Promise<ImportPlan> {
  const transaction = (await userData()).transaction(USER_STORES, 'readwrite');
  const plan = planImport({ settings, ...(await recordsIn(transaction)) }, imported);
  const checks = transaction.objectStore('checks');
  async function forgetDerived(origin: string): Promise<unknown> {
    const check = await checks.get(origin);
    return check && checks.put({ ...check, historyBytes: undefined, isJudged: false });
  }
  await Promise.all([
    ...[...bySite([...plan.added.versions, ...plan.added.keyUrls]).keys()].map(forgetDerived),
    ...EXPORTED_STORES.flatMap((name) => plan.added[name].map((record) => transaction.objectStore(name).put(record))),
    ...[...plan.updated.values()].map((watch) => transaction.objectStore('watches').put(watch)),
    transaction.done,
  ]);
  for (const { origin } of plan.added.drafts) announce({ topic: 'draft', key: origin });
  for (const topic of ['site', 'marks', 'audit'] as const) announce({ topic });
  return plan;
}

/** Adds an export to what is here. The whole file is checked first, so a bad one changes nothing. */
export async function importUserData(file: Blob): Promise<ImportPlan> {
  const [imported, before] = await Promise.all([readExport(file), loadSettings()]);
  const { pausedHosts, ...others } = mergeSettings(before, imported.settings);
  // Any of these writes can start a check, so the paused hosts are written first.
  try {
    await saveSettings({ pausedHosts });
    await saveSettings(others);
  } catch (error) {
    throw new Error(`The settings could not be saved, so no site or draft was imported: ${messageOf(error)}`);
  }
  return addRecords(imported, before).catch((error) => {
    throw new Error(`The settings were imported, but the sites and drafts could not be saved: ${messageOf(error)}`);
  });
}

export async function clearUserRecords(): Promise<void> {
  const transaction = (await userData()).transaction(USER_STORES, 'readwrite');
  await Promise.all([...USER_STORES.map((name) => transaction.objectStore(name).clear()), transaction.done]);
  for (const topic of ['draft', 'site', 'marks', 'audit'] as const) announce({ topic });
}
