import type { VNode } from 'preact';
import { botLabel, botNamed } from '../../core/bots/lookup';
import { LOG_BOT_LIMIT } from '../../core/import/logs/read-log';
import type { SourceInfo } from '../../core/import/source';
import type { SourceRecord } from '../../core/lists/workspace';
import { count, formatNumber } from '../../core/text/format';
import { revealHidden, shorten } from '../../core/text/site-text';
import { ConfirmButton } from '../../ui/confirm-button';
import { Notice } from '../../ui/status';
import { formatTime } from '../format-time';
import { FileNotes, PartsNotRead } from './file-notes';
import { SitemapFiles } from './sitemap-files';
import type { Judged } from './use-list';
import type { Sources } from './use-sources';
import { isKeptInTab } from './use-workspace';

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

interface Props {
  sources: Sources;
  judged?: Judged;
  site?: string;
}

function SourceRow({ record, sources, judged, site }: Props & { record: SourceRecord }): VNode {
  const { shelf, queues, reopen } = sources;
  const info = shelf.infos.get(record.id);
  const saving = shelf.saving.get(record.id);
  const blocked = judged?.sitemaps?.map(({ blockedFiles }, at) => ({
    bot: botLabel(botNamed(judged.bots[at]!)),
    files: blockedFiles,
  }));
  return (
    <li class="source">
      <div class="row">
        <strong>{nameOf(record)}</strong>
        <span class="muted grow">{info ? describeInfo(info, record) : 'Not read yet'}</span>
        {!info && !queues[0].isRunning && (
          <button type="button" onClick={() => reopen(record)}>
            Read it
          </button>
        )}
        <small class="muted">{saving === 'under-way' ? 'Saving…' : `Added ${formatTime(record.addedAt)}`}</small>
        <button type="button" class="quiet" onClick={() => shelf.remove(record.id)}>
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
      {info && isSavedWithAddresses(info, record) && (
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
      {info?.notRead && <PartsNotRead parts={info.notRead} />}
      {info?.sitemaps && <SitemapFiles report={info.sitemaps} blocked={blocked ?? []} site={site} />}
    </li>
  );
}

function RemovedSources({ sources: { shelf, reopen } }: Props): VNode | null {
  const [newest, ...older] = shelf.records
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
      <ConfirmButton
        label="Delete"
        confirmation="Delete it for good?"
        onConfirm={() => shelf.deleteForGood(record.id)}
      />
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

export function SourceList(props: Props): VNode {
  const { active } = props.sources.shelf;
  return (
    <>
      {active.length > 0 && (
        <ul aria-label="Sources">
          {active.map((record) => (
            <SourceRow key={record.id} record={record} {...props} />
          ))}
        </ul>
      )}
      <RemovedSources {...props} />
    </>
  );
}
