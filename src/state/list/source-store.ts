// A workspace's sources, as this page, its web worker and the store each hold them.
import { action, computed, type ReadonlySignal, signal } from '@preact/signals';
import type { WorkbenchCalls } from '../../compute/workbench-calls';
import type { SourceInfo } from '../../core/import/source';
import type { SourceRecord } from '../../core/list/workspace';
import { stable } from '../reactive';
import type { WorkspaceModel } from './workspace';

export type Saving = 'under-way' | 'no-room' | 'failed';

export interface SourceStore {
  /** The oldest first, removed ones too. */
  records: ReadonlySignal<readonly SourceRecord[]>;
  active: ReadonlySignal<SourceRecord[]>;
  /** Of the active ones that have been read, in their order. A new map whenever the list that they make changes. */
  infos: ReadonlySignal<ReadonlyMap<string, SourceInfo>>;
  /** Of those that are not saved. */
  saving: ReadonlySignal<ReadonlyMap<string, Saving>>;
  /** Takes on what the store holds, and keeps what could not be saved. Gives the sources that must be read. */
  follow: (stored: readonly SourceRecord[]) => SourceRecord[];
  add: (record: SourceRecord, info: SourceInfo) => void;
  show: (read: readonly (readonly [string, SourceInfo])[]) => void;
  /** For a source that has been read again, with other choices or to bring it back. */
  restore: (record: SourceRecord, info: SourceInfo) => void;
  remove: (id: string) => void;
  deleteForGood: (id: string) => void;
  contentOf: (id: string) => Promise<Blob | undefined>;
}

const oldestFirst = (records: readonly SourceRecord[]): SourceRecord[] =>
  records.toSorted((a, b) => a.addedAt - b.addedAt);

export function createSourceStore(workspace: WorkspaceModel, compute: WorkbenchCalls): SourceStore {
  const records = signal<readonly SourceRecord[]>([]);
  const read = signal<ReadonlyMap<string, SourceInfo>>(new Map());
  const saving = signal<ReadonlyMap<string, Saving>>(new Map());
  const unsaved = new Map<string, Blob>();
  const active = computed(() => records.value.filter(({ removedAt }) => !removedAt));

  function setSaving(id: string, state: Saving | undefined): void {
    const next = new Map(saving.value);
    if (state) next.set(id, state);
    else next.delete(id);
    saving.value = next;
  }

  /** The web worker holds only what is active. */
  function show(more: readonly (readonly [string, SourceInfo])[] = []): void {
    const all = new Map([...read.value, ...more]);
    for (const id of all.keys()) {
      if (active.value.some((record) => record.id === id)) continue;
      all.delete(id);
      void compute.forget(id);
    }
    read.value = all;
  }

  function replace(id: string, changes: Partial<SourceRecord>): void {
    records.value = records.value.map((record) => (record.id === id ? { ...record, ...changes } : record));
  }

  function update(id: string, changes: Partial<SourceRecord>): void {
    replace(id, changes);
    void workspace.write(async (store) => {
      const record = records.value.find((each) => each.id === id);
      if (record) await store.saveSource(record);
    });
  }

  function remove(id: string): void {
    update(id, { removedAt: Date.now() });
    show();
  }

  /** Removes any other reading of the same thing, which would count its hits twice. It can be brought back. */
  function makeWayFor({ id, identity }: SourceRecord): void {
    for (const other of active.value) if (other.identity === identity && other.id !== id) remove(other.id);
  }

  async function save(record: SourceRecord): Promise<void> {
    const { id } = record;
    setSaving(id, 'under-way');
    const content = compute.pack(id);
    const fits = await workspace.write(async (store) => {
      const blob = await content;
      unsaved.set(id, blob);
      const hasRoom = await store.addSource(record, blob);
      if (hasRoom) replace(id, { bytes: blob.size });
      return hasRoom;
    });
    if (fits) unsaved.delete(id);
    setSaving(id, fits ? undefined : fits === false ? 'no-room' : 'failed');
  }

  return {
    records,
    active,
    infos: stable(
      () => new Map(active.value.flatMap(({ id }) => (read.value.has(id) ? [[id, read.value.get(id)!]] : []))),
    ),
    saving,
    follow: action((stored) => {
      const readingOf = ({ id, choices }: SourceRecord): string => JSON.stringify([id, choices]);
      const known = new Set(active.value.map(readingOf));
      const unstored = records.value.filter(({ id }) => saving.value.has(id) && !stored.some((each) => each.id === id));
      records.value = oldestFirst([...stored, ...unstored]);
      // Two tabs may each have added the same thing.
      for (const newest of new Map(active.value.map((record) => [record.identity, record])).values())
        makeWayFor(newest);
      show();
      return active.value.filter((record) => !known.has(readingOf(record)));
    }),
    add: action((record, info) => {
      makeWayFor(record);
      records.value = oldestFirst([...records.value, record]);
      show([[record.id, info]]);
      void save(record);
    }),
    show,
    restore: action((record, info) => {
      makeWayFor(record);
      update(record.id, { choices: record.choices, removedAt: undefined });
      show([[record.id, info]]);
    }),
    remove: action(remove),
    deleteForGood: action((id) => {
      records.value = records.value.filter((record) => record.id !== id);
      show();
      void workspace.write((store) => store.deleteSource(id)).then(() => unsaved.delete(id));
    }),
    contentOf: (id) => workspace.read(async (store) => unsaved.get(id) ?? store.readContent(id)),
  };
}
