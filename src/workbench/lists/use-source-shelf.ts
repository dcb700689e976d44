import { useRef } from 'preact/hooks';
import type { SourceInfo } from '../../core/import/source';
import type { SourceRecord } from '../../core/lists/workspace';
import { useRerun } from '../../ui/use-async';
import { engine } from '../engine/client';
import type { LiveWorkspace } from './use-workspace';

export type Saving = 'under-way' | 'no-room' | 'failed';

/** The workspace's sources, as the page, the engine and the store each hold them. Its fields are always the newest. */
export class SourceShelf {
  /** The oldest first, removed ones too. */
  records: readonly SourceRecord[] = [];
  /** Of those that the engine has read. A new map whenever the list that they make changes. */
  infos: ReadonlyMap<string, SourceInfo> = new Map();
  /** Of those that are not saved. */
  readonly saving = new Map<string, Saving>();
  private readonly unsaved = new Map<string, Blob>();

  constructor(
    private readonly workspace: Pick<LiveWorkspace, 'read' | 'write'>,
    private readonly onChange: () => void,
  ) {}

  get active(): SourceRecord[] {
    return this.records.filter(({ removedAt }) => !removedAt);
  }

  /** Takes on what the store holds, and keeps what could not be saved. Gives the sources that the engine must read. */
  follow(stored: readonly SourceRecord[]): SourceRecord[] {
    const readingOf = ({ id, choices }: SourceRecord): string => JSON.stringify([id, choices]);
    const known = new Set(this.active.map(readingOf));
    const unstored = this.records.filter(({ id }) => this.saving.has(id) && !stored.some((each) => each.id === id));
    this.records = [...stored, ...unstored].sort((a, b) => a.addedAt - b.addedAt);
    // Two tabs may each have added the same thing.
    for (const newest of new Map(this.active.map((record) => [record.identity, record])).values())
      this.makeWayFor(newest);
    const gone = [...this.infos.keys()].filter((id) => !this.isActive(id));
    if (gone.length > 0) this.show([]);
    for (const id of gone) void engine.forget(id);
    this.onChange();
    return this.active.filter((record) => !known.has(readingOf(record)));
  }

  /** Removes any other reading of the same thing, which would count its hits twice. It can be brought back. */
  makeWayFor({ id, identity }: SourceRecord): void {
    for (const other of this.active) if (other.identity === identity && other.id !== id) this.remove(other.id);
  }

  add(record: SourceRecord, info: SourceInfo): void {
    const { id } = record;
    this.makeWayFor(record);
    this.records = [...this.records, record];
    this.saving.set(id, 'under-way');
    this.show([[id, info]]);
    const content = engine.pack(id);
    void this.workspace
      .write(async (store) => {
        const blob = await content;
        this.unsaved.set(id, blob);
        const fits = await store.addSource(record, blob);
        if (fits) this.replace(id, { bytes: blob.size });
        return fits;
      })
      .then((fits) => {
        if (fits) for (const held of [this.saving, this.unsaved]) held.delete(id);
        else this.saving.set(id, fits === false ? 'no-room' : 'failed');
        this.onChange();
      });
  }

  show(read: readonly (readonly [string, SourceInfo])[]): void {
    this.infos = new Map([...this.infos, ...read].filter(([id]) => this.isActive(id)));
    this.onChange();
  }

  update(id: string, changes: Partial<SourceRecord>): void {
    this.replace(id, changes);
    this.onChange();
    void this.workspace.write(async (store) => {
      const record = this.records.find((each) => each.id === id);
      if (record) await store.saveSource(record);
    });
  }

  remove(id: string): void {
    this.update(id, { removedAt: Date.now() });
    this.show([]);
    void engine.forget(id);
  }

  deleteForGood(id: string): void {
    this.records = this.records.filter((record) => record.id !== id);
    if (this.infos.has(id)) this.show([]);
    this.onChange();
    void engine.forget(id);
    void this.workspace.write((store) => store.deleteSource(id)).then(() => this.unsaved.delete(id));
  }

  contentOf(id: string): Promise<Blob | undefined> {
    return this.workspace.read(async (store) => this.unsaved.get(id) ?? store.readContent(id));
  }

  private isActive(id: string): boolean {
    return this.active.some((record) => record.id === id);
  }

  private replace(id: string, changes: Partial<SourceRecord>): void {
    this.records = this.records.map((record) => (record.id === id ? { ...record, ...changes } : record));
  }
}

export function useSourceShelf(workspace: LiveWorkspace): SourceShelf {
  const [, rerender] = useRerun();
  const shelf = useRef<SourceShelf | undefined>(undefined);
  shelf.current ??= new SourceShelf(workspace, rerender);
  return shelf.current;
}
