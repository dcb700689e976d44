// The Add data dialog, and where the user is taken once something has been added.
import { computed, signal } from '@preact/signals';
import { hasNotes } from '../../core/import/source';
import type { Address } from '../address';
import { readOnly } from '../reactive';
import type { LogChooser } from './log-chooser';
import type { GivenFile, Sources } from './sources';

/** A log holds only paths, so there is no `logChooser` without a site. */
export function createAdding(sources: Sources, address: Address, logChooser: LogChooser | undefined) {
  const isOpen = signal(false);

  isOpen.subscribe((open) => open || logChooser?.close());

  // A link in the dialog leads to a view that it would cover.
  computed(() => address.move.value.steps).subscribe(() => {
    isOpen.value = false;
  });

  /** The dialog stays open on a failure, and where a source has notes on how it was read. */
  async function showAdded(add: () => Promise<unknown>): Promise<void> {
    const before = sources.infos.value;
    const from = address.view.value;
    await add();
    const added = [...sources.infos.value].filter(([id]) => !before.has(id)).map(([, info]) => info);
    if (added.length === 0) return;
    const hasFailed = sources.jobs.some(({ failures }) => failures.value.length > 0);
    const staysOpen = isOpen.value && (hasFailed || added.some(hasNotes));
    const view = added.every(({ log }) => log) ? 'logs' : 'urls';
    // The audit takes it in, and someone who has gone elsewhere meanwhile is left there.
    if (from !== view && from !== 'audit' && address.view.value === from) address.go(view, {});
    isOpen.value = staysOpen;
  }

  return {
    isOpen: readOnly(isOpen),
    open() {
      isOpen.value = true;
    },
    close() {
      isOpen.value = false;
      for (const job of sources.jobs) job.dismiss();
    },
    showAdded,
    logChooser,
    async chooseLogFields(given: GivenFile): Promise<void> {
      isOpen.value = true;
      await logChooser?.open(given);
    },
    addFiles: (files: readonly File[]) => showAdded(() => sources.addFiles(files)),
  };
}
