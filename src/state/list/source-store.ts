// A workspace's sources, as this page, its web worker and the store each hold them.
import { action, computed, signal } from '@preact/signals';
import type { WorkbenchCalls } from '../../compute/workbench-calls';
import type { SourceInfo } from '../../core/import/source';
import type { SavedContent, SourceRecord } from '../../core/list/workspace';
import { readOnly, stable } from '../reactive';
import type { WorkspaceModel } from './workspace';

export type Saving = 'under-way' | 'no-room' | 'failed';

export type SourceStore = ReturnType<typeof createSourceStore>;

const oldestFirst = (records: readonly SourceRecord[]): SourceRecord[] =>
  records.toSorted((a, b) => a.addedAt - b.addedAt);

export function createSourceStore(workspace: WorkspaceModel, compute: WorkbenchCalls) {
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
    /** The oldest first, removed ones too. */
    records: readOnly(records),
    active,
    /** Of the active ones that have been read, in their order. A new map whenever the list that they make changes. */
    infos: stable(
      (): ReadonlyMap<string, SourceInfo> =>
        new Map(active.value.flatMap(({ id }) => (read.value.has(id) ? [[id, read.value.get(id)!]] : []))),
    ),
    logs: computed(() =>
      active.value.flatMap((record) => {
        const log = read.value.get(record.id)?.log;
        return log ? { ...record, log } : [];
      }),
    ),
    /** Of those that are not saved. */
    saving: readOnly(saving),
    /** Takes on what the store holds, and keeps what could not be saved. Gives the sources that must be read. */
    follow: action((stored: readonly SourceRecord[]) => {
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
    add: action((record: SourceRecord, info: SourceInfo) => {
      makeWayFor(record);
      records.value = oldestFirst([...records.value, record]);
      show([[record.id, info]]);
      void save(record);
    }),
    show,
    /** For a source that has been read again, with other choices or to bring it back. */
    restore: action((record: SourceRecord, info: SourceInfo) => {
      makeWayFor(record);
      update(record.id, { choices: record.choices, removedAt: undefined });
      show([[record.id, info]]);
    }),
    remove: action(remove),
    deleteForGood: action((id: string) => {
      records.value = records.value.filter((record) => record.id !== id);
      show();
      void workspace.write((store) => store.deleteSource(id)).then(() => unsaved.delete(id));
    }),
    /** Where it fails, the source stays as it was, here and in the store, and is upgraded when it is next read. */
    saveUpgraded: (id: string, upgraded: SavedContent) =>
      workspace.write(async (store) => {
        await store.saveUpgraded(id, upgraded);
        replace(id, { kind: upgraded.kind, bytes: upgraded.content.size, needsUpgrade: undefined });
      }),
    contentOf: (id: string) => workspace.read(async (store) => unsaved.get(id) ?? store.readContent(id)),
  };
}
