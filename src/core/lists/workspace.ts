import type { MarkedText } from '../edit/marked-urls';
import type { Choices } from '../import/sheets/read-sheets';
import type { SourceKind } from '../import/source';
import type { Query } from './query';

/** The key of the workspace that has no site. */
export const NO_SITE = '';

/** Each is absent until the user sets it. */
export interface WorkspaceSettings {
  bots?: string[];
  query?: Query;
  /** A weight's key. */
  weight?: string;
  /** The text in the paste box. */
  pasted?: string;
  /** The origin that Changes compares with. */
  comparedWith?: string;
  /** The examples that Draft writes rules from. */
  marked?: MarkedText;
}

export interface SourceRecord {
  id: string;
  site: string;
  kind: SourceKind;
  name: string;
  /** The same for two readings of one thing, of which only the newer is used. */
  identity: string;
  addedAt: number;
  /** Set while it can be brought back. */
  removedAt?: number;
  choices: Choices;
  /** What its saved content takes. 0 where there was no room for it. */
  bytes: number;
}

export interface Workspace {
  settings: WorkspaceSettings;
  sources: SourceRecord[];
}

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
