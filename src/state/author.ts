import { computed, signal } from '@preact/signals';
import type { Settings } from '../core/settings/settings';
import type { SettingsModel } from './settings';

/** The name and the logo on reports. What is chosen in a private window lasts only as long as its tab. */
export function createAuthor(settings: SettingsModel, isPrivate: boolean) {
  const unsaved = signal<Partial<Settings>>({});
  function change(changes: Partial<Settings>): void {
    if (isPrivate) unsaved.value = { ...unsaved.value, ...changes };
    else settings.change(changes);
  }
  return {
    name: computed(() => unsaved.value.preparedBy ?? settings.current.value.preparedBy),
    logo: computed(() => unsaved.value.logo ?? settings.current.value.logo),
    rename: (preparedBy: string) => change({ preparedBy }),
    /** Takes what `readLogo` gave, or '' for none. */
    setLogo: (logo: string) => change({ logo }),
  };
}
