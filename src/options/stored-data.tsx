import { signal } from '@preact/signals';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { AUDITS_KEPT } from '../core/stored/audit-record';
import { describeImport, isWholeImport } from '../core/stored/plan-import';
import { count, formatSize, messageOf } from '../core/text/format';
import { onChange } from '../platform/changes';
import { askWorker } from '../platform/messages';
import { workbenchUrl } from '../platform/own-urls';
import { snapshotUsage } from '../platform/store/cached-snapshots';
import { listDrafts } from '../platform/store/drafts';
import { clearUserRecords, exportUserData, importUserData } from '../platform/store/export-import';
import { auditUsage } from '../platform/store/kept-audits';
import { clearSettings } from '../platform/store/settings';
import { historyUsage } from '../platform/store/watches';
import { clearWorkspaces, deleteWorkspace, workspaceUsage } from '../platform/store/workspaces';
import { revision } from '../state/reactive';
import { ConfirmButton } from '../ui/confirm-button';
import { download, FileButton } from '../ui/files';
import { Notice, type Tone } from '../ui/status';
import { useAsync } from '../ui/use-async';

/** A round of checks brings many changes a second, so it renews the figures only now and then. */
const storeChanges = revision(onChange, ['site', 'draft', 'workspace', 'snapshot'], undefined, 2000);
const auditChanges = revision(onChange, ['audit']);
const cacheClearings = signal(0);

interface Result {
  tone: Tone;
  text: string;
}

async function importFile(file: File): Promise<Result> {
  const plan = await importUserData(file);
  await askWorker('run-due-checks', {});
  return { tone: isWholeImport(plan) ? 'good' : 'warn', text: describeImport(plan) };
}

async function exportFiles(): Promise<Result | undefined> {
  const parts = await exportUserData();
  if (parts.length === 1) return void download(parts[0]!, 'robots-inspector.json');
  for (const [at, part] of parts.entries()) download(part, `robots-inspector-${at + 1}-of-${parts.length}.json`);
  return {
    tone: 'warn',
    text: `The export is too large for one file, so it is in ${parts.length}. Import each of them.`,
  };
}

async function clearEverything(): Promise<Result> {
  await Promise.all([clearUserRecords(), clearWorkspaces(), askWorker('clear-cache', {}), clearSettings()]);
  cacheClearings.value++;
  await askWorker('run-due-checks', {});
  return { tone: 'good', text: 'Everything was deleted.' };
}

export function StoredData(): VNode {
  const changes = storeChanges.value + cacheClearings.value;
  const [result, setResult] = useState<Result>();
  const history = useAsync(historyUsage, [changes]);
  const cache = useAsync(snapshotUsage, [changes]);
  const { latest: drafts = [], error: draftError } = useAsync(listDrafts, [changes]);
  const { latest: workspaces = [], error: workspaceError } = useAsync(workspaceUsage, [changes]);
  const audits = useAsync(auditUsage, [auditChanges.value]);
  const readError = history.error ?? audits.error ?? draftError ?? cache.error ?? workspaceError;

  const run = (work: Promise<Result | undefined> | Promise<void>): void =>
    void work
      .then((done) => setResult(done ?? undefined))
      .catch((error) => setResult({ tone: 'bad', text: messageOf(error) }));

  const usage = [
    [
      'Copies of robots.txt files',
      count(cache.latest?.sites ?? 0, 'site'),
      cache.latest?.bytes ?? 0,
      'A day after last use; 50 MB at most',
    ],
    [
      'Watched history',
      count(history.latest?.versions ?? 0, 'version'),
      history.latest?.bytes ?? 0,
      'The last 50 changes of meaning on each site',
    ],
    ['Drafts', count(drafts.length, 'draft'), new Blob(drafts.map(({ text }) => text)).size, 'Until you delete them'],
    [
      'Audits',
      count(audits.latest?.audits ?? 0, 'audit'),
      audits.latest?.bytes ?? 0,
      `The last ${AUDITS_KEPT} of each site`,
    ],
    [
      'Workspaces',
      count(workspaces.length, 'site'),
      workspaces.reduce((sum, { bytes }) => sum + bytes, 0),
      'Until you delete them; past 1,000 MB, new lists are not saved',
    ],
  ] as const;

  return (
    <>
      {readError && <Notice tone="bad">The stored data could not be read: {readError}</Notice>}
      {workspaces.length > 0 && (
        <section class="card">
          <h2>Workspaces</h2>
          <ul class="list">
            {workspaces.map(({ site, sources, bytes }) => (
              <li key={site} class="row">
                <a href={workbenchUrl(site ? { origin: site } : {})}>{site || 'Without a site'}</a>
                <span class="muted grow">
                  {count(sources, 'list')}, {formatSize(bytes)}
                </span>
                <ConfirmButton
                  label="Clear"
                  confirmation="Delete its lists, checked pages and filters?"
                  onConfirm={() => run(deleteWorkspace(site))}
                />
              </li>
            ))}
          </ul>
        </section>
      )}
      <section class="card">
        <h2>Stored in this browser</h2>
        <table>
          <thead>
            <tr>
              <th>What</th>
              <th>Amount</th>
              <th>Kept</th>
            </tr>
          </thead>
          <tbody>
            {usage.map(([what, amount, bytes, kept]) => (
              <tr key={what}>
                <td>{what}</td>
                <td class="brief">
                  {amount}, {formatSize(bytes)}
                </td>
                <td>{kept}</td>
              </tr>
            ))}
          </tbody>
        </table>
        <p class="muted">
          Watched sites and drafts are on <a href={workbenchUrl()}>the Sites board</a>. An export holds them, with key
          URLs, audits, what you marked as intended and settings, but no workspaces. An import adds to what is here.
        </p>
        <div class="row">
          <button type="button" onClick={() => run(exportFiles())}>
            Export
          </button>
          <FileButton label="Import…" onFile={(file) => run(importFile(file))} />
          <div class="grow" />
          <ConfirmButton
            label="Clear everything"
            confirmation="Delete settings, history, drafts, audits and lists?"
            onConfirm={() => run(clearEverything())}
          />
        </div>
        {result && <Notice tone={result.tone}>{result.text}</Notice>}
      </section>
    </>
  );
}
