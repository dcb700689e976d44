// What the user must know before trusting the table.
import type { VNode } from 'preact';
import { botLabel, botNamed } from '../../core/bots/lookup';
import { rulesAreKnown } from '../../core/crawl/file-status';
import { describeHostNote, hostNotes } from '../../core/list/host-notes';
import { count } from '../../core/text/format';
import type { Judged } from '../../state/list/list';
import { JobStatus } from '../../ui/job';
import { OwnCopy } from '../../ui/own-copy';
import { Code } from '../../ui/site-text';
import { SomeOf } from '../../ui/some-of';
import { Notice } from '../../ui/status';
import { useWorkbench } from '../model';
import { MapQuestion } from '../sources/redirect-map';
import { WeightQuestion } from '../sources/weight-question';

/** Progress while the hosts' files are fetched and applied, and the way on after Cancel. */
export function JudgingStatus(): VNode {
  const { hosts, judging, resume, info, isBusy } = useWorkbench().list;
  const isFetching = hosts.fetching.isRunning.value || hosts.fetching.failures.value.length > 0;
  const waiting = (info.value?.toFetch.size ?? 0) - hosts.snapshots.value.size;
  return (
    <>
      <JobStatus job={isFetching ? hosts.fetching : judging} />
      {!isBusy.value && (waiting > 0 || judging.wasCancelled.value) && (
        <Notice>
          The test was cancelled.{' '}
          <button type="button" class="link" onClick={resume}>
            {waiting > 0 ? `Check the remaining ${waiting === 1 ? 'host' : count(waiting, 'host')}` : 'Test the list'}
          </button>
        </Notice>
      )}
    </>
  );
}

function WeightNotices({ info: { weight } }: Pick<Judged, 'info'>): VNode {
  return (
    <>
      {weight?.unread?.example && (
        <Notice>
          {count(weight.unread.count, 'cell')} of <Code text={weight.label} limit={60} /> could not be read as a number
          and counted as 0, such as <Code text={weight.unread.example} limit={60} />.
        </Notice>
      )}
      {weight?.assumed && (
        <Notice>
          In <Code text={weight.label} limit={60} />, <Code text={weight.assumed.text} /> was read as{' '}
          {weight.assumed.value}. If that mark starts decimals, save the file as .xlsx, which leaves no doubt.
        </Notice>
      )}
    </>
  );
}

export function ListNotices({ judged }: { judged: Judged }): VNode {
  const { site, live, table } = useWorkbench();
  const file = live.file.value;
  const at = Math.max(0, judged.bots.indexOf(table.query.value.bot ?? ''));
  const bot = botNamed(judged.bots[at]!);
  const blockedSitemaps = judged.blockedSitemaps[at]!.length;
  const notes = hostNotes(judged.info.hosts, judged.snapshots, site?.origin);
  return (
    <>
      <WeightQuestion info={judged.info} />
      <WeightNotices info={judged.info} />
      <MapQuestion />
      {blockedSitemaps > 0 && (
        <Notice>
          {count(blockedSitemaps, 'sitemap file is itself', 'sitemap files are themselves')} blocked for {botLabel(bot)}
          .
        </Notice>
      )}
      {notes.length > 0 && (
        <Notice>
          <SomeOf items={notes} first={2}>
            {(shown) => shown.map((note) => <p>{describeHostNote(note, bot)}</p>)}
          </SomeOf>
        </Notice>
      )}
      {file && (file.ownCopy || !rulesAreKnown(file.snapshot)) && <OwnCopy file={file} isExplained />}
    </>
  );
}
