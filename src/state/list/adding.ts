// The Add data dialog, and where the user is taken once something has been added.
import { computed, signal } from '@preact/signals';
import type { WorkbenchCalls } from '../../compute/workbench-calls';
import { type LogCorrections, type LogField, withCorrection } from '../../core/import/logs/find-fields';
import type { LogPreview } from '../../core/import/logs/preview';
import { sourceNote } from '../../core/import/source';
import { readOnly } from '../reactive';
import type { GivenFile, Sources } from './sources';
import type { ListModels } from './table';

interface LogChoice extends GivenFile {
  /** Each way to cut its lines up. There are none for a file without fields. */
  previews: LogPreview[];
  chosen: number;
  start: string;
  corrections: LogCorrections;
  /** Until then, a failure is of the reading before the user's choices. */
  wasTried?: boolean;
}

type Models = ListModels & { sources: Sources };

/** For a file that was refused or taken for a list, and that the user says is a log. */
function createLogChooser(site: string, { sources, workspace }: Models, compute: WorkbenchCalls) {
  const choice = signal<LogChoice>();
  const remembered = (): LogCorrections => workspace.settings.value.logFields ?? {};

  return {
    choice: readOnly(choice),

    async open(given: GivenFile): Promise<void> {
      const start = (await compute.findLogStart(given.file)) ?? '';
      const corrections = remembered();
      const previews = await compute.previewLogs(start, site, corrections);
      choice.value = { ...given, start, corrections, previews, chosen: 0 };
    },

    close(): void {
      choice.value = undefined;
    },

    chooseCut(chosen: number): void {
      choice.value = { ...choice.value!, chosen };
    },

    async chooseField(field: LogField, key: string): Promise<void> {
      const before = choice.value!;
      const { format } = before.previews[before.chosen]!;
      const corrections = withCorrection(before.corrections, format, field, key);
      choice.value = { ...before, corrections };
      const previews = await compute.previewLogs(before.start, site, corrections);
      if (choice.value?.corrections === corrections) choice.value = { ...choice.value, previews };
    },

    /** The chooser stays open where that fails. */
    async read(): Promise<void> {
      const { file, label, previews, chosen, corrections } = choice.value!;
      const { format, keys } = previews[chosen]!;
      // These two are what a later file of this format is known by.
      const fields = { request: keys.request, agent: keys.agent, ...corrections[format] };
      const list = sources.active.value.find(({ identity }) => identity === label.identity);
      const before = sources.infos.value;
      choice.value = { ...choice.value!, wasTried: true };
      await sources.addFile(file, label, { format, corrections: { ...remembered(), [format]: fields } });
      if (!sources.logs.value.some(({ id }) => !before.has(id))) return;
      // What was saved of it as a list holds visitors' lines.
      if (list) sources.deleteForGood(list.id);
      choice.value = undefined;
    },

    isCorrected: (format: string): boolean => format in remembered(),

    /** Reads a file again as if its format had never been corrected. */
    forget(format: string, { file, label }: GivenFile): Promise<void> {
      const { [format]: _forgotten, ...logFields } = remembered();
      workspace.change({ logFields });
      return sources.addFile(file, label);
    },
  };
}

export function createAdding(site: string | undefined, models: Models, compute: WorkbenchCalls) {
  const { sources, address } = models;
  const isOpen = signal(false);
  // A log holds only paths, which need a site.
  const logChooser = site ? createLogChooser(site, models, compute) : undefined;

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
    const staysOpen = isOpen.value && (hasFailed || added.some(sourceNote));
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
