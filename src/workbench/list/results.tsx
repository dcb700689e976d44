import type { VNode } from 'preact';
import { botLabel, botNamed } from '../../core/bots/lookup';
import { describeHostNote, hostNotes } from '../../core/list/host-notes';
import { LOG_HITS } from '../../core/list/weights';
import { count, listSome } from '../../core/text/format';
import { revealHidden, shorten } from '../../core/text/site-text';
import type { Judged } from '../../state/list/list';
import { JobStatus } from '../../ui/job';
import { OwnCopy } from '../../ui/own-copy';
import { SomeOf } from '../../ui/some-of';
import { Notice } from '../../ui/status';
import { LogReport } from '../logs/log-report';
import { useWorkbench } from '../model';
import { Breakdown } from './breakdown';
import { CheckPages } from './check-pages';
import { PageBars } from './page-bars';
import { PageTotals } from './page-totals';
import { MapQuestion } from './redirect-map';
import { ResultTable } from './result-table';
import { MOST_BOTS, Totals } from './totals';
import { WeightQuestion } from './weight-question';

export const SOURCES_ID = 'sources';

function SitemapNotice({ judged, at }: { judged: Judged; at: number }): VNode | null {
  if (!judged.sitemaps) return null;
  const { submittedBlocked, alternatesBlocked, blockedFiles } = judged.sitemaps[at]!;
  const isBad = submittedBlocked + alternatesBlocked + blockedFiles.length > 0;
  // The totals have said so.
  if (!isBad && judged.summaries[at]!.states.blocked.urls === 0) return null;
  return (
    <Notice tone={isBad ? 'bad' : 'muted'}>
      {judged.bots.length > 1 && `${botLabel(botNamed(judged.bots[at]!))}: `}
      {submittedBlocked > 0 ? count(submittedBlocked, 'URL is', 'URLs are') : 'We found no URL that is'} submitted but
      blocked.
      {alternatesBlocked > 0 &&
        ` ${count(alternatesBlocked, 'hreflang alternate is', 'hreflang alternates are')} blocked.`}
      {blockedFiles.length > 0 &&
        ` ${count(blockedFiles.length, 'sitemap file is itself', 'sitemap files are themselves')} blocked.`}
    </Notice>
  );
}

function HostNotices({
  judged: { info, snapshots },
  site,
  bot,
}: {
  judged: Judged;
  site?: string;
  bot: string;
}): VNode | null {
  const notes = hostNotes(info.hosts, snapshots, site);
  if (notes.length === 0) return null;
  return (
    <Notice>
      <SomeOf items={notes} first={3}>
        {(shown) => shown.map((note) => <p>{describeHostNote(note, botNamed(bot))}</p>)}
      </SomeOf>
    </Notice>
  );
}

function Verdicts({ judged }: { judged: Judged }): VNode {
  const {
    table,
    list: { pageSummary },
    workspace: { change },
    bots: { value: bots },
    ...workbench
  } = useWorkbench();
  const site = workbench.site?.origin;
  const query = table.query.value;
  const onQuery = table.setQuery;
  const liveFile = workbench.live.file.value;
  const focus = Math.max(0, judged.bots.indexOf(query.bot ?? ''));
  const showHitsOf = (bot: string): void =>
    change({
      bots: bots.includes(bot) ? bots : [...bots.slice(0, MOST_BOTS - 1), bot],
      weight: LOG_HITS,
      query: { bot, state: 'blocked', crawledBy: bot },
    });
  const shared = { judged, site, query, onQuery };
  return (
    <>
      <Totals judged={judged} />
      <WeightQuestion info={judged.info} />
      <MapQuestion />
      <PageTotals judged={judged} />
      <CheckPages />
      <SitemapNotice judged={judged} at={focus} />
      <HostNotices bot={judged.bots[focus]!} judged={judged} site={site} />
      {liveFile && <OwnCopy file={liveFile} isExplained />}
      {pageSummary.value && <PageBars {...shared} summary={pageSummary.value} />}
      {judged.logs && <LogReport {...shared} totals={judged.logs} onBlocked={showHitsOf} />}
      <Breakdown {...shared} summary={judged.summaries[focus]!} />
      <ResultTable {...shared} />
    </>
  );
}

/** Names the sources that the totals count, and leads to their list below the table. */
function CountedSources(): VNode {
  const { active, infos } = useWorkbench().sources;
  const names = active.value.filter(({ id }) => infos.value.has(id)).map(({ name }) => revealHidden(shorten(name, 40)));
  return (
    <button type="button" class="link counted-sources" onClick={() => document.getElementById(SOURCES_ID)?.focus()}>
      {names.length > 1 && `${names.length} sources together: `}
      {listSome(names)}
      <span class="tag warn">See the notes</span>
    </button>
  );
}

export function Results(): VNode {
  const { hosts, judging, resume, ...list } = useWorkbench().list;
  const info = list.info.value;
  const judged = list.judged.value;
  const isIdle = !list.isBusy.value;
  const unanswered = (info?.toFetch.size ?? 0) - hosts.snapshots.value.size;
  return (
    <section class="card results" aria-label="Results" aria-busy={!isIdle}>
      <div class="row">
        <h2 class="muted grow">
          {info && count(info.size, 'URL')}
          {info && info.hosts.size > 1 && ` on ${count(info.hosts.size, 'host')}`}
          {info && (
            <>
              {' '}
              from <CountedSources />
            </>
          )}
        </h2>
        <JobStatus
          job={hosts.fetching.isRunning.value || hosts.fetching.failures.value.length > 0 ? hosts.fetching : judging}
        />
        {isIdle && (unanswered > 0 || judging.wasCancelled.value) && (
          <button type="button" onClick={resume}>
            {unanswered > 0
              ? `Check the remaining ${unanswered === 1 ? 'host' : count(unanswered, 'host')}`
              : 'Test the list'}
          </button>
        )}
      </div>
      {judged && (judged.info.size > 0 ? <Verdicts judged={judged} /> : <p>No URLs were found.</p>)}
    </section>
  );
}
