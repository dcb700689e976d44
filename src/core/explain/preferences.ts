import { isRule, type RobotsFile, type RobotsRecord } from '../robots/file';

export type PreferenceKind = 'content-signal' | 'content-usage' | 'license';

const KINDS: readonly PreferenceKind[] = ['content-signal', 'content-usage', 'license'];

export function preferenceKind(record: RobotsRecord): PreferenceKind | undefined {
  if (record.field !== 'other') return undefined;
  const key = record.key.toLowerCase();
  return KINDS.find((kind) => kind === key);
}

export interface Preference {
  record: RobotsRecord;
  /** None for a line above every group, where only License counts: it then speaks for the whole site. */
  agents: RobotsRecord[];
}

/** Lines that state how content may be used. They block nothing. */
export function statedPreferences({ records }: RobotsFile): Preference[] {
  const preferences: Preference[] = [];
  if (!records.some(preferenceKind)) return preferences;
  // The Content-Usage draft makes that line a rule, so for crawlers that support it, it ends a run of User-agent lines.
  const runs = { usual: [] as RobotsRecord[], usage: [] as RobotsRecord[] };
  const hasEnded = { usual: false, usage: false };
  for (const record of records) {
    const kind = preferenceKind(record);
    if (kind) preferences.push({ record, agents: runs[kind === 'content-usage' ? 'usage' : 'usual'] });
    for (const view of ['usual', 'usage'] as const) {
      if (record.field === 'user-agent') {
        if (hasEnded[view] || runs[view].length === 0) runs[view] = [];
        runs[view].push(record);
        hasEnded[view] = false;
      } else hasEnded[view] ||= isRule(record) || (view === 'usage' && kind === 'content-usage');
    }
  }
  return preferences;
}
