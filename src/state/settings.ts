import { signal } from '@preact/signals';
import type { Settings } from '../core/settings/settings';
import { messageOf } from '../core/text/format';
import type { OnChange } from '../platform/changes';
import { readOnly } from './reactive';

export interface SettingsIo {
  onChange: OnChange;
  loadSettings: () => Promise<Settings>;
  saveSettings: (changes: Partial<Settings>) => Promise<void>;
}

export type SettingsModel = ReturnType<typeof createSettings>;

export function createSettings(initial: Settings, io: SettingsIo) {
  const current = signal(initial);
  const saveError = signal<string>();
  let ownChanges = 0;

  io.onChange(async ({ topic }) => {
    if (topic !== 'settings') return;
    const before = ownChanges;
    const loaded = await io.loadSettings();
    if (before === ownChanges) current.value = loaded;
  });

  async function change(changes: Partial<Settings>): Promise<void> {
    ownChanges++;
    current.value = { ...current.value, ...changes };
    saveError.value = await io.saveSettings(changes).then(
      () => undefined,
      (failure) => `The setting could not be saved: ${messageOf(failure)}`,
    );
  }
  return {
    current: readOnly(current),
    /** Shows at once, and is saved behind it. */
    change: (changes: Partial<Settings>): void => void change(changes),
    saveError: readOnly(saveError),
  };
}
