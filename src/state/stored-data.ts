// What is stored in this browser: how much there is, and its export, import and deletion.
import { computed, signal } from '@preact/signals';
import type { Draft } from '../core/draft/handover/draft';
import type { ImportPlan } from '../core/stored/plan-import';
import type { OnChange } from '../platform/changes';
import type { AskWorker } from '../platform/requests';
import type { WorkspaceUsage } from '../platform/store/workspaces';
import { errorOf, type Resource, resource, revision, track } from './reactive';

/** A round of checks brings many changes a second, so it renews the figures only now and then. */
const LEAST_GAP_MS = 2000;

export interface StoredDataIo {
  onChange: OnChange;
  askWorker: AskWorker;
  snapshotUsage: () => Promise<{ sites: number; bytes: number }>;
  historyUsage: () => Promise<{ versions: number; bytes: number }>;
  auditUsage: () => Promise<{ audits: number; bytes: number }>;
  workspaceUsage: () => Promise<WorkspaceUsage[]>;
  listDrafts: () => Promise<Draft[]>;
  exportUserData: () => Promise<Blob[]>;
  importUserData: (file: Blob) => Promise<ImportPlan>;
  deleteWorkspace: (site: string) => Promise<void>;
  clearWorkspaces: () => Promise<void>;
  clearUserRecords: () => Promise<void>;
  clearSettings: () => Promise<void>;
}

export type StoredDataModel = ReturnType<typeof createStoredData>;

export function createStoredData(io: StoredDataIo) {
  const changes = revision(io.onChange, ['site', 'draft', 'workspace', 'snapshot'], undefined, LEAST_GAP_MS);
  const auditChanges = revision(io.onChange, ['audit']);
  const cacheClearings = signal(0);
  const reads: Resource<unknown>[] = [];

  /** A store that is not yet read, or cannot be, counts as empty. */
  function following<Value>(read: () => Promise<Value>, empty: Value, changed = changes): () => Value {
    const result = resource(() => {
      track(changed, cacheClearings);
      return read();
    });
    reads.push(result);
    return () => (result.failed.value ? empty : (result.value ?? empty));
  }
  const history = following(io.historyUsage, { versions: 0, bytes: 0 });
  const audits = following(io.auditUsage, { audits: 0, bytes: 0 }, auditChanges);
  const drafts = following(io.listDrafts, []);
  const cache = following(io.snapshotUsage, { sites: 0, bytes: 0 });
  const workspaces = following(io.workspaceUsage, []);

  return {
    usage: computed(() => ({
      history: history(),
      cache: cache(),
      drafts: drafts(),
      workspaces: workspaces(),
      audits: audits(),
    })),
    readError: computed(() => errorOf(...reads)),
    /** Gives several files where one would be too large. */
    exportParts: io.exportUserData,
    async importFile(file: Blob): Promise<ImportPlan> {
      const plan = await io.importUserData(file);
      await io.askWorker('run-due-checks', {});
      return plan;
    },
    deleteWorkspace: io.deleteWorkspace,
    async clearEverything(): Promise<void> {
      await Promise.all([
        io.clearUserRecords(),
        io.clearWorkspaces(),
        io.askWorker('clear-cache', {}),
        io.clearSettings(),
      ]);
      cacheClearings.value++;
      await io.askWorker('run-due-checks', {});
    },
  };
}
