import type { SourceRecord, Workspace, WorkspaceSettings } from '../../core/lists/workspace';

/** Each setting and each source is written on its own, so that two tabs on one site do not undo each other's work. */
export interface WorkspaceStore {
  read(site: string): Promise<Workspace>;
  saveSettings(site: string, changes: WorkspaceSettings): Promise<void>;
  saveSource(record: SourceRecord): Promise<void>;
  /** Saves a new source. Gives false, and saves the record with 0 `bytes`, where there is no room for its content. */
  addSource(record: SourceRecord, content: Blob): Promise<boolean>;
  readContent(id: string): Promise<Blob | undefined>;
  deleteSource(id: string): Promise<void>;
}
