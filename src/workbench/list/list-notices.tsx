// What the user must know before trusting the table.
import type { VNode } from 'preact';
import { botLabel, botNamed } from '../../core/bots/lookup';
import { rulesAreKnown } from '../../core/crawl/file-status';
import { hostNotes } from '../../core/list/host-notes';
import { NO_WEIGHT } from '../../core/list/weights';
import { count } from '../../core/text/format';
import { oneLine } from '../../core/text/site-text';
import type { Judged } from '../../state/list/list';
import { JobStatus } from '../../ui/job';
import { OwnCopy } from '../../ui/own-copy';
import { Code } from '../../ui/site-text';
import { SomeList } from '../../ui/some-of';
import { Notice } from '../../ui/status';
import { LinkButton } from '../links';
import { useWorkbench } from '../model';
import { MapQuestion } from '../sources/file-notes';

/** Progress while the hosts' files are fetched and applied, and the way on after Cancel. */
export function JudgingStatus(): VNode {
  const { hosts, judging, resume, info, isBusy } = useWorkbench().list;
  const isFetching = hosts.fetching.isRunning.value || hosts.fetching.failures.value.length > 0;
  const waiting = (info.value?.toFetch.size ?? 0) - hosts.snapshots.value.size;
  const remaining = `Check the remaining ${waiting === 1 ? 'host' : count(waiting, 'host')}`;
  return (
    <>
      <JobStatus job={isFetching ? hosts.fetching : judging} />
      {!isBusy.value && (waiting > 0 || judging.wasCancelled.value) && (
        <Notice>
          The test was cancelled. <LinkButton onClick={resume}>{waiting > 0 ? remaining : 'Test the list'}</LinkButton>
        </Notice>
      )}
    </>
  );
}

const WEIGHTS_OFFERED = 5;

function WeightNotices({ info: { weight, weightOptions } }: Pick<Judged, 'info'>): VNode {
  const { settings, change } = useWorkbench().workspace;
  // An export may have numbers, but none that we know for visits.
  const isUnclear = !weight && weightOptions.length > 0 && settings.value.weight !== NO_WEIGHT;
  return (
    <>
      {isUnclear && (
        <Notice tone="muted">
          <div class="row">
            Which column counts clicks or visits?
            {[...weightOptions.slice(0, WEIGHTS_OFFERED), { key: NO_WEIGHT, label: 'None' }].map(({ key, label }) => (
              <button type="button" onClick={() => change({ weight: key })}>
                {oneLine(label, 40)}
              </button>
            ))}
            {weightOptions.length > WEIGHTS_OFFERED && <span class="muted">The others are under Columns.</span>}
          </div>
        </Notice>
      )}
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
  const sitemapsAre = count(blockedSitemaps, 'sitemap file is itself', 'sitemap files are themselves');
  const notes = hostNotes(judged.info.hosts, judged.snapshots, site?.origin, bot);
  return (
    <>
      <WeightNotices info={judged.info} />
      <MapQuestion />
      {blockedSitemaps > 0 && <Notice>{`${sitemapsAre} blocked for ${botLabel(bot)}.`}</Notice>}
      {notes.length > 0 && (
        <Notice>
          <SomeList items={notes} first={2} look="">
            {(note) => note}
          </SomeList>
        </Notice>
      )}
      {file && (file.ownCopy || !rulesAreKnown(file.snapshot)) && <OwnCopy file={file} isExplained />}
    </>
  );
}
