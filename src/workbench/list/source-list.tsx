import type { VNode } from 'preact';
import { botLabel, botNamed } from '../../core/bots/lookup';
import type { SourceInfo } from '../../core/import/source';
import { LOG_BOT_LIMIT } from '../../core/input-limits';
import type { SourceRecord } from '../../core/list/workspace';
import { count, formatNumber } from '../../core/text/format';
import { revealHidden, shorten } from '../../core/text/site-text';
import { isKeptInTab } from '../../platform/store/tab-workspaces';
import { ConfirmButton } from '../../ui/confirm-button';
import { Notice } from '../../ui/status';
import { formatTime } from '../format-time';
import { LogNotes } from '../logs/log-notes';
import { useWorkbench } from '../model';
import { FileNotes, PartsNotRead } from './file-notes';
import { SitemapFiles } from './sitemap-files';

const nameOf = ({ name }: SourceRecord): string => revealHidden(shorten(name, 120));

/** An earlier version saved such a file as it was given. */
const isSavedWithAddresses = ({ file }: SourceInfo, { bytes }: SourceRecord): boolean =>
  file?.bytesWithoutAddresses !== undefined && bytes > 0 && bytes !== file.bytesWithoutAddresses;

function describeInfo(info: SourceInfo, record: SourceRecord): string {
  const { urls, repeats, file, log } = info;
  return [
    count(urls, 'URL'),
    repeats > 0 && `${count(repeats, 'row repeats', 'rows repeat')} a URL`,
    file?.sheets.length === 1 && file.sheets[0] && `from ${revealHidden(shorten(file.sheets[0], 60))}`,
    file?.totals && `${count(file.totals, 'row')} of totals left out`,
    file?.bytesWithoutAddresses && !isSavedWithAddresses(info, record) && 'its IP addresses are not saved',
    log && `${count(log.botHits, 'bot hit')} · ${count(log.visitorHits, 'visitor hit')} left out`,
    log?.unread && `${count(log.unread, 'line')} could not be read`,
    log?.uncounted && `${count(log.uncounted, 'hit')} of bots past the first ${LOG_BOT_LIMIT} left out`,
  ]
    .filter(Boolean)
    .join(' · ');
}

function SourceRow({ record }: { record: SourceRecord }): VNode {
  const { sources, list, site } = useWorkbench();
  const { jobs, reopen, remove } = sources;
  const [info, saving, judged] = [
    sources.infos.value.get(record.id),
    sources.saving.value.get(record.id),
    list.judged.value,
  ];
  const blocked = judged?.sitemaps?.map(({ blockedFiles }, at) => ({
    bot: botLabel(botNamed(judged.bots[at]!)),
    files: blockedFiles,
  }));
  return (
    <li class="source">
      <div class="row">
        <strong>{nameOf(record)}</strong>
        <span class="muted grow">{info ? describeInfo(info, record) : 'Not read yet'}</span>
        {!info && !jobs[0].isRunning.value && (
          <button type="button" onClick={() => reopen(record)}>
            Read it
          </button>
        )}
        <small class="muted">{saving === 'under-way' ? 'Saving…' : `Added ${formatTime(record.addedAt)}`}</small>
        <button type="button" class="quiet" onClick={() => remove(record.id)}>
          Remove<span class="unseen"> {nameOf(record)}</span>
        </button>
      </div>
      {saving === 'no-room' && (
        <Notice>
          Not saved, so a reload will lose it:{' '}
          {isKeptInTab
            ? 'a private tab has room for about 3 MB.'
            : 'the workspaces are at their limit of 1,000 MB. Delete some in Options.'}
        </Notice>
      )}
      {info?.file?.holdsLog && (
        <Notice>
          This is a log, which an earlier version saved as a table, with its visitors’ rows. To be rid of them and see
          what each bot got, remove it, delete it and add it again.
        </Notice>
      )}
      {info && !info.file?.holdsLog && isSavedWithAddresses(info, record) && (
        <Notice>
          This file was saved with its IP addresses. To be rid of them, remove it, delete it and add it again.
        </Notice>
      )}
      {info?.file && (
        <FileNotes
          report={info.file}
          choices={record.choices}
          isEmpty={info.urls === 0}
          onChoose={(choices) => reopen(record, choices)}
        />
      )}
      {info?.log && <LogNotes id={record.id} log={info.log} />}
      {info?.notRead && <PartsNotRead parts={info.notRead} />}
      {info?.sitemaps && <SitemapFiles report={info.sitemaps} blocked={blocked ?? []} site={site?.origin} />}
    </li>
  );
}

function RemovedSources(): VNode | null {
  const { records, reopen, deleteForGood } = useWorkbench().sources;
  const [newest, ...older] = records.value
    .filter(({ removedAt }) => removedAt)
    .sort((a, b) => b.removedAt! - a.removedAt!);
  if (!newest) return null;
  const rowOf = (record: SourceRecord): VNode => (
    <div class="row removed-source" key={record.id}>
      <span class="muted">
        Removed: {nameOf(record)}, added {formatTime(record.addedAt)}
      </span>
      <button type="button" onClick={() => reopen(record)}>
        Undo
      </button>
      <ConfirmButton label="Delete" confirmation="Delete it for good?" onConfirm={() => deleteForGood(record.id)} />
    </div>
  );
  return (
    <>
      {rowOf(newest)}
      {older.length > 0 && (
        <details class="removed-source">
          <summary class="muted">{formatNumber(older.length)} removed earlier</summary>
          {older.map(rowOf)}
        </details>
      )}
    </>
  );
}

export function SourceList(): VNode {
  const active = useWorkbench().sources.active.value;
  return (
    <>
      {active.length > 0 && (
        <ul aria-label="Sources">
          {active.map((record) => (
            <SourceRow key={record.id} record={record} />
          ))}
        </ul>
      )}
      <RemovedSources />
    </>
  );
}
