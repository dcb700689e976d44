import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { AUDITS_KEPT } from '../core/stored/audit-record';
import { describeImport, isWholeImport } from '../core/stored/plan-import';
import { count, formatSize, messageOf } from '../core/text/format';
import { workbenchUrl } from '../platform/own-urls';
import type { StoredDataModel } from '../state/stored-data';
import { ConfirmButton } from '../ui/confirm-button';
import { download, FileButton } from '../ui/files';
import { Notice } from '../ui/status';
import type { Tone } from '../ui/tag';

interface Result {
  tone: Tone;
  text: string;
}

async function importFile(model: StoredDataModel, file: File): Promise<Result> {
  const plan = await model.importFile(file);
  return { tone: isWholeImport(plan) ? 'good' : 'warn', text: describeImport(plan) };
}

async function exportFiles(model: StoredDataModel): Promise<Result | undefined> {
  const parts = await model.exportParts();
  if (parts.length === 1) return void download(parts[0]!, 'robots-inspector.json');
  for (const [at, part] of parts.entries()) download(part, `robots-inspector-${at + 1}-of-${parts.length}.json`);
  return {
    tone: 'warn',
    text: `The export is too large for one file, so it is in ${parts.length}. Import each of them.`,
  };
}

async function clearEverything(model: StoredDataModel): Promise<Result> {
  await model.clearEverything();
  return { tone: 'good', text: 'Everything was deleted.' };
}

export function StoredData({ model }: { model: StoredDataModel }): VNode {
  const [result, setResult] = useState<Result>();
  const { history, cache, drafts, workspaces, audits } = model.usage.value;
  const readError = model.readError.value;

  const run = (work: Promise<Result | undefined> | Promise<void>): void =>
    void work
      .then((done) => setResult(done ?? undefined))
      .catch((error) => setResult({ tone: 'bad', text: messageOf(error) }));

  const usage = [
    ['Copies of robots.txt files', count(cache.sites, 'site'), cache.bytes, 'A day after last use; 50 MB at most'],
    [
      'Watched history',
      count(history.versions, 'version'),
      history.bytes,
      'The last 50 changes of meaning on each site',
    ],
    ['Drafts', count(drafts.length, 'draft'), new Blob(drafts.map(({ text }) => text)).size, 'Until you delete them'],
    ['Audits', count(audits.audits, 'audit'), audits.bytes, `The last ${AUDITS_KEPT} of each site`],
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
                  onConfirm={() => run(model.deleteWorkspace(site))}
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
          <button type="button" onClick={() => run(exportFiles(model))}>
            Export
          </button>
          <FileButton label="Import…" onFile={(file) => run(importFile(model, file))} />
          <div class="grow" />
          <ConfirmButton
            label="Clear everything"
            confirmation="Delete settings, history, drafts, audits and lists?"
            onConfirm={() => run(clearEverything(model))}
          />
        </div>
        {result && <Notice tone={result.tone}>{result.text}</Notice>}
      </section>
    </>
  );
}
