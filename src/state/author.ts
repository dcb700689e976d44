import { computed, signal } from '@preact/signals';
import type { SettingsModel } from './settings';

/** What is typed in a private window lasts only as long as its tab. */
/** The name on reports for clients. */
export function createAuthor(settings: SettingsModel, isPrivate: boolean) {
  const unsaved = signal<string>();
  return {
    name: computed(() => unsaved.value ?? settings.current.value.preparedBy),
    rename(preparedBy: string): void {
      if (isPrivate) unsaved.value = preparedBy;
      else settings.change({ preparedBy });
    },
  };
}
