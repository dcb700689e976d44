import type { VNode } from 'preact';
import { mayBeLog, type SourceInfo } from '../../core/import/source';
import { LOG_BOT_LIMIT } from '../../core/input-limits';
import type { SourceRecord } from '../../core/list/workspace';
import { count, formatNumber } from '../../core/text/format';
import { oneLine } from '../../core/text/site-text';
import { ConfirmButton } from '../../ui/confirm-button';
import { Notice } from '../../ui/status';
import { formatWhen } from '../format-time';
import { UrlsLink } from '../links';
import { useWorkbench } from '../model';
import { FileNotes, PartsNotRead } from './file-notes';
import { LogNotes, ReadAsLogButton } from './log-notes';
import { SitemapFiles } from './sitemap-files';

const nameOf = ({ name }: SourceRecord): string => oneLine(name, 120);

/** `counted` are a log's hits that the figures under Logs include. */
function describeInfo({ repeats, file, log }: SourceInfo, counted = log?.botHits ?? 0): string {
  const uncounted = log ? log.botHits - counted : 0;
  return [
    typeof file?.map === 'object' && 'a redirect map',
    file?.reason && `Search Console: ${oneLine(file.reason.text, 80)}`,
    repeats > 0 && `${count(repeats, 'row repeats', 'rows repeat')} a URL`,
    file?.sheets.length === 1 && file.sheets[0] && `from ${oneLine(file.sheets[0], 60)}`,
    file?.totals && `${count(file.totals, 'row')} of totals left out`,
    file?.fromTwin &&
      `${count(file.fromTwin.rows, 'row takes its URL', 'rows take their URL')} from ${oneLine(file.fromTwin.name, 40)}`,
    file?.hadAddresses && 'its IP addresses are not saved',
    log && count(counted, 'bot hit'),
    uncounted > 0 && `${count(uncounted, log?.verification ? 'fake or repeated hit' : 'repeated hit')} left out`,
    log && `${count(log.visitorHits, 'visitor hit')} left out`,
    log?.unread && `${count(log.unread, 'line')} could not be read`,
    log?.uncounted && `${count(log.uncounted, 'hit')} of bots past the first ${LOG_BOT_LIMIT} left out`,
  ]
    .filter(Boolean)
    .map((part) => ` · ${part}`)
    .join('');
}

function SourceRow({ record }: { record: SourceRecord }): VNode {
  const { sources, list } = useWorkbench();
  const { jobs, reopen, remove, isKeptInTab } = sources;
  const info = sources.infos.value.get(record.id);
  const saving = sources.saving.value.get(record.id);
  return (
    <li class="source">
      <div class="row">
        <strong>{nameOf(record)}</strong>
        <span class="muted grow">
          {info && <UrlsLink query={{ source: record.id }}>{count(info.urls, 'URL')}</UrlsLink>}
          {info ? describeInfo(info, list.info.value?.countedHits.get(record.id)) : 'Not read yet'}
        </span>
        {!info && !jobs[0].isRunning.value && (
          <button type="button" onClick={() => reopen(record)}>
            Read it
          </button>
        )}
        {info?.file && mayBeLog(info.file) && <ReadAsLogButton given={sources.fileOf(record.id)} />}
        <small class="muted">{saving === 'under-way' ? 'Saving…' : `Added ${formatWhen(record.addedAt)}`}</small>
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
      {info?.file && <FileNotes record={record} report={info.file} />}
      {info?.log && <LogNotes id={record.id} log={info.log} />}
      {info?.notRead && <PartsNotRead parts={info.notRead} />}
      {info?.sitemaps && <SitemapFiles {...info.sitemaps} />}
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
        Removed: {nameOf(record)}, added {formatWhen(record.addedAt)}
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

export function SourceList(): VNode | null {
  const { active, records } = useWorkbench().sources;
  if (records.value.length === 0) return null;
  return (
    <section class="sources" aria-label="Sources">
      <h3>Sources</h3>
      <ul>
        {active.value.map((record) => (
          <SourceRow key={record.id} record={record} />
        ))}
      </ul>
      <RemovedSources />
    </section>
  );
}
