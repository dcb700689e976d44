import { computed, type ReadonlySignal, signal } from '@preact/signals';
import type { SettingsModel } from './settings';

/** The name on reports for clients. */
export interface Author {
  name: ReadonlySignal<string>;
  rename: (name: string) => void;
}

/** What is typed in a private window lasts only as long as its tab. */
export function createAuthor(settings: SettingsModel, isPrivate: boolean): Author {
  const unsaved = signal<string>();
  return {
    name: computed(() => unsaved.value ?? settings.current.value.preparedBy),
    rename(preparedBy) {
      if (isPrivate) unsaved.value = preparedBy;
      else settings.change({ preparedBy });
    },
  };
}
