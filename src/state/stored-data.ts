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

function unlessFailed<Value>(read: Resource<Value>): Value | undefined {
  return read.failed.value ? undefined : read.value;
}

export function createStoredData(io: StoredDataIo) {
  const storeChanges = revision(io.onChange, ['site', 'draft', 'workspace', 'snapshot'], undefined, LEAST_GAP_MS);
  const auditChanges = revision(io.onChange, ['audit']);
  const cacheClearings = signal(0);

  function following<Value>(read: () => Promise<Value>): Resource<Value> {
    return resource(() => {
      track(storeChanges, cacheClearings);
      return read();
    });
  }
  const history = following(io.historyUsage);
  const cache = following(io.snapshotUsage);
  const drafts = following(io.listDrafts);
  const workspaces = following(io.workspaceUsage);
  const audits = resource(() => {
    track(auditChanges);
    return io.auditUsage();
  });

  return {
    /** A store that is not yet read, or cannot be, counts as empty. */
    usage: computed(() => ({
      history: unlessFailed(history) ?? { versions: 0, bytes: 0 },
      cache: unlessFailed(cache) ?? { sites: 0, bytes: 0 },
      drafts: unlessFailed(drafts) ?? [],
      workspaces: unlessFailed(workspaces) ?? [],
      audits: unlessFailed(audits) ?? { audits: 0, bytes: 0 },
    })),
    readError: computed(() => errorOf(history, audits, drafts, cache, workspaces)),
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
