// The field chooser, for a file that was refused or taken for a list, and that the user says is a log.
import { signal } from '@preact/signals';
import type { WorkbenchCalls } from '../../compute/workbench-calls';
import type { LogCorrections, LogField } from '../../core/import/logs/find-fields';
import type { LogPreview } from '../../core/import/logs/preview';
import { readOnly } from '../reactive';
import type { GivenFile, Sources } from './sources';
import type { WorkspaceModel } from './workspace';

interface LogChoice extends GivenFile {
  /** Each way to cut its lines up. There are none for a file without fields. */
  previews: LogPreview[];
  chosen: number;
  start: string;
  corrections: LogCorrections;
  /** Until then, a failure is of the reading before the user's choices. */
  wasTried?: boolean;
}

export type LogChooser = ReturnType<typeof createLogChooser>;

export function createLogChooser(site: string, sources: Sources, workspace: WorkspaceModel, compute: WorkbenchCalls) {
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
      const corrections = { ...before.corrections, [format]: { ...before.corrections[format], [field]: key } };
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
      if (![...sources.infos.value].some(([id, { log }]) => log && !before.has(id))) return;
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
