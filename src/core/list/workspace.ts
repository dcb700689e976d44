import type { MarkedText } from '../draft/marked-urls';
import type { LogCorrections } from '../import/logs/find-fields';
import type { Choices } from '../import/sheets/read-sheets';
import type { SourceKind } from '../import/source';
import type { OverlapAnswers } from '../logs/overlaps';
import type { PageRecord } from '../page/stored-page';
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
  /** How many URLs Check pages takes. */
  pageCount?: number;
  /** How many pages an audit requests. */
  auditPageCount?: number;
  /** Under these filters, pages that were checked before `since` are to be checked again. */
  recheck?: { since: number; filters: string };
  /** Where a log's fields are, as the user corrected them. */
  logFields?: LogCorrections;
  overlapAnswers?: OverlapAnswers;
  /** Whether the operators' address lists are fetched when a log is added. */
  verifiesBots?: true;
  /** When the workbench was last opened on the site. */
  openedAt?: number;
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
  /** Set by a migration, until `upgradeSource` has rewritten its content. */
  needsUpgrade?: true;
}

/** A source's content as it is saved, and the kind that says how to read it. */
export interface SavedContent {
  kind: SourceKind;
  content: Blob;
}

export interface Workspace {
  settings: WorkspaceSettings;
  sources: SourceRecord[];
}

/** Each setting and each source is written on its own, so that two tabs on one site do not undo each other's work. */
export interface WorkspaceStore {
  /** Whether it ends with the tab, which has far less room. */
  isKeptInTab: boolean;
  read(site: string): Promise<Workspace>;
  /** The sites that have a workspace, the last opened first. */
  recentSites(): Promise<string[]>;
  saveSettings(site: string, changes: WorkspaceSettings): Promise<void>;
  saveSource(record: SourceRecord): Promise<void>;
  /** Saves a new source. Gives false, and saves the record with 0 `bytes`, where there is no room for its content. */
  addSource(record: SourceRecord, content: Blob): Promise<boolean>;
  readContent(id: string): Promise<Blob | undefined>;
  /** Replaces the content and clears `needsUpgrade`, both or neither. A source that was deleted stays so. */
  saveUpgraded(id: string, upgraded: SavedContent): Promise<void>;
  deleteSource(id: string): Promise<void>;
  readPages(site: string): Promise<PageRecord[]>;
  /** Each replaces an earlier one of its URL. It throws where there is no room. */
  savePages(site: string, pages: readonly PageRecord[]): Promise<void>;
  deletePages(site: string): Promise<void>;
}
