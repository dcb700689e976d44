import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { AUDITS_KEPT } from '../core/stored/audit-record';
import { describeImport, isWholeImport } from '../core/stored/plan-import';
import { count, formatSize, messageOf } from '../core/text/format';
import { workbenchUrl } from '../platform/own-urls';
import type { StoredDataModel } from '../state/stored-data';
import { ConfirmButton } from '../ui/confirm-button';
import { ConfirmDialog } from '../ui/dialog';
import { download, FileButton } from '../ui/files';
import { Notice } from '../ui/status';
import { Table } from '../ui/table';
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
  const text = `The export is too large for one file, so it is in ${parts.length}. Import each of them.`;
  return { tone: 'warn', text };
}

async function clearEverything(model: StoredDataModel): Promise<Result> {
  await model.clearEverything();
  return { tone: 'good', text: 'Everything was deleted.' };
}

export function StoredData({ model }: { model: StoredDataModel }): VNode {
  const [result, setResult] = useState<Result>();
  const [clearing, setClearing] = useState<string>();
  const { history, cache, drafts, workspaces, audits } = model.usage.value;
  const readError = model.readError.value;

  const run = (work: Promise<Result | undefined> | Promise<void>): void =>
    void work
      .then((done) => setResult(done ?? undefined))
      .catch((error) => setResult({ tone: 'bad', text: messageOf(error) }));

  const usage = [
    ['Copies of robots.txt files', count(cache.sites, 'site'), cache.bytes, 'A day after last use; 50 MB at most'],
    ['Watched history', count(history.versions, 'version'), history.bytes, 'The last 50 changes to each site’s rules'],
    ['Drafts', count(drafts.length, 'draft'), new Blob(drafts.map(({ text }) => text)).size, 'Until you delete them'],
    ['Audits', count(audits.audits, 'audit'), audits.bytes, `The last ${AUDITS_KEPT} of each site`],
    [
      'Workspaces',
      count(workspaces.length, 'site'),
      workspaces.reduce((sum, { bytes }) => sum + bytes, 0),
      'Until you delete them; past 1,000 MB, new sources are not saved',
    ],
  ] as const;

  return (
    <>
      {readError && <Notice tone="bad">The stored data could not be read: {readError}</Notice>}
      {workspaces.length > 0 && (
        <section class="card">
          <h2>Workspaces</h2>
          <Table
            label="Workspaces"
            rows={workspaces}
            rowKey={({ site }) => site}
            columns={[
              {
                head: 'Site',
                cell: ({ site }) => (
                  <a href={workbenchUrl(site ? { origin: site } : {}, 'urls')}>{site || 'Without a site'}</a>
                ),
              },
              {
                head: 'Amount',
                width: 170,
                cell: ({ sources, bytes }) => `${count(sources, 'source')}, ${formatSize(bytes)}`,
              },
              {
                head: 'Actions',
                isHeadHidden: true,
                width: 80,
                cell: ({ site }) => (
                  <button type="button" class="link" onClick={() => setClearing(site)}>
                    Clear…
                  </button>
                ),
              },
            ]}
          />
        </section>
      )}
      {clearing !== undefined && (
        <ConfirmDialog
          title={`Clear the workspace ${clearing ? `of ${clearing}` : 'without a site'}?`}
          action="Delete it"
          onConfirm={() => run(model.deleteWorkspace(clearing))}
          onClose={() => setClearing(undefined)}
        >
          Its sources, checked pages and filters are deleted.
        </ConfirmDialog>
      )}
      <section class="card">
        <h2>Stored in this browser</h2>
        <Table
          label="Stored in this browser"
          rows={usage}
          rowKey={([what]) => what}
          columns={[
            { head: 'What', width: '24%', cell: ([what]) => what },
            { head: 'Amount', cell: ([, amount, bytes]) => `${amount}, ${formatSize(bytes)}` },
            { head: 'Kept', width: '50%', cell: ([, , , kept]) => kept },
          ]}
        />
        <p class="muted">
          Watched sites and drafts are under <a href={workbenchUrl()}>Sites</a>. An export holds them, with key URLs,
          audits, what you marked as intended and settings, but no workspaces. An import adds to what is here.
        </p>
        <div class="row">
          <button type="button" onClick={() => run(exportFiles(model))}>
            Export
          </button>
          <FileButton label="Import…" onFiles={([file]) => run(importFile(model, file))} />
          <div class="grow" />
          <ConfirmButton
            label="Clear everything"
            confirmation="Delete settings, history, drafts, audits and workspaces?"
            onConfirm={() => run(clearEverything(model))}
          />
        </div>
        {result && <Notice tone={result.tone}>{result.text}</Notice>}
      </section>
    </>
  );
}
