import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { formatSize } from '../core/report/wording';
import { count, listSome, messageOf } from '../core/text';
import { requestClearCache } from '../platform/messages';
import { workbenchUrl } from '../platform/own-urls';
import { clearSettings } from '../platform/settings';
import { bytesOf, clearUserRecords, exportBackup, importBackup, readUserRecords } from '../platform/store/backup';
import { saveDraft } from '../platform/store/drafts';
import { snapshotUsage } from '../platform/store/snapshots';
import { stopWatching } from '../platform/store/watches';
import { download, FileButton } from '../ui/files';
import { Notice, type Tone } from '../ui/status';
import { formatTime } from '../ui/time';
import { useAsync, useRerun } from '../ui/use-async';
import { ConfirmButton } from './confirm-button';

function SiteRow({
  origin,
  view,
  detail,
  children,
}: {
  origin: string;
  view: string;
  detail: string;
  children: ComponentChildren;
}): VNode {
  return (
    <li class="row">
      <a href={workbenchUrl({ origin }, view)}>{origin}</a>
      <span class="muted grow">{detail}</span>
      {children}
    </li>
  );
}

async function importFile(file: File): Promise<string> {
  const { watches, drafts, keptDrafts } = await importBackup(file);
  const kept =
    keptDrafts.length > 0
      ? ` For ${listSome(keptDrafts)} your current draft was kept; delete it and import again to take the file’s.`
      : '';
  return `Imported the settings, ${count(watches, 'watched site')} and ${count(drafts, 'draft')}.${kept}`;
}

async function clearEverything(): Promise<string> {
  await Promise.all([clearUserRecords(), requestClearCache(), clearSettings()]);
  return 'Everything was deleted.';
}

export function StoredData(): VNode {
  const [changes, reload] = useRerun();
  const [result, setResult] = useState<{ tone: Tone; text: string }>();
  const records = useAsync(readUserRecords, [changes]);
  const cache = useAsync(snapshotUsage, [changes]).latest;
  const { watches = [], versions = [], drafts = [] } = records.latest ?? {};
  const histories = Map.groupBy(versions, ({ origin }) => origin);
  useEffect(() => {
    addEventListener('focus', reload);
    return () => removeEventListener('focus', reload);
  }, [reload]);

  const run = (work: Promise<unknown>): void =>
    void work
      .then((text) => setResult(typeof text === 'string' ? { tone: 'good', text } : undefined))
      .catch((error) => setResult({ tone: 'bad', text: messageOf(error) }))
      .then(reload);

  const usage = [
    [
      'Copies of robots.txt files',
      count(cache?.sites ?? 0, 'site'),
      cache?.bytes ?? 0,
      'A day after last use; 50 MB at most',
    ],
    ['Watched history', count(versions.length, 'version'), bytesOf(versions), 'The last 50 versions of each site'],
    ['Drafts', count(drafts.length, 'draft'), new Blob(drafts.map(({ text }) => text)).size, 'Until you delete them'],
  ] as const;

  return (
    <>
      {records.error && <Notice tone="bad">The stored data could not be read: {records.error}</Notice>}
      <section class="card">
        <h2>Watched sites</h2>
        {watches.length === 0 && (
          <p class="muted">None yet. Tick “Watch this site” in the popup to keep each version of its file.</p>
        )}
        <ul class="list">
          {watches.map(({ origin, unseenChangeAt }) => (
            <SiteRow
              key={origin}
              origin={origin}
              view="changes"
              detail={count(histories.get(origin)?.length ?? 0, 'version')}
            >
              {unseenChangeAt > 0 && <span class="tag warn">changed</span>}
              <ConfirmButton
                label="Stop watching"
                confirmation="Delete its history?"
                onConfirm={() => run(stopWatching(origin))}
              />
            </SiteRow>
          ))}
        </ul>
      </section>
      {drafts.length > 0 && (
        <section class="card">
          <h2>Drafts</h2>
          <ul class="list">
            {drafts.map(({ origin, savedAt }) => (
              <SiteRow key={origin} origin={origin} view="draft" detail={formatTime(savedAt)}>
                <ConfirmButton
                  label="Delete"
                  confirmation="Delete this draft?"
                  onConfirm={() => run(saveDraft(origin, undefined))}
                />
              </SiteRow>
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
                <td>
                  {amount}, {formatSize(bytes)}
                </td>
                <td>{kept}</td>
              </tr>
            ))}
          </tbody>
        </table>
        <p class="muted">An export holds your settings, watched history and drafts. An import adds to what is here.</p>
        <div class="row">
          <button
            type="button"
            onClick={() => run(exportBackup().then((backup) => download(backup, 'robots-inspector.json')))}
          >
            Export
          </button>
          <FileButton label="Import…" onFile={(file) => run(importFile(file))} />
          <div class="grow" />
          <ConfirmButton
            label="Clear everything"
            confirmation="Delete settings, history and drafts?"
            onConfirm={() => run(clearEverything())}
          />
        </div>
        {result && <Notice tone={result.tone}>{result.text}</Notice>}
      </section>
    </>
  );
}
