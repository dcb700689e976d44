// The real browser, as the options' models take it.
import { snapshotUsage } from '../platform/store/cached-snapshots';
import { listDrafts } from '../platform/store/drafts';
import { clearUserRecords, exportUserData, importUserData } from '../platform/store/export-import';
import { auditUsage } from '../platform/store/kept-audits';
import { clearSettings } from '../platform/store/settings';
import { historyUsage } from '../platform/store/watches';
import { clearWorkspaces, deleteWorkspace, workspaceUsage } from '../platform/store/workspaces';
import { viewIo } from '../platform/view-io';
import type { SettingsIo } from '../state/settings';
import type { StoredDataIo } from '../state/stored-data';

export const optionsIo: SettingsIo & StoredDataIo = {
  ...viewIo,
  snapshotUsage,
  historyUsage,
  auditUsage,
  workspaceUsage,
  listDrafts,
  exportUserData,
  importUserData,
  deleteWorkspace,
  clearWorkspaces,
  clearUserRecords,
  clearSettings,
};
