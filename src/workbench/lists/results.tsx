import type { VNode } from 'preact';
import { botLabel, botNamed } from '../../core/bots/lookup';
import type { Query } from '../../core/lists/query';
import { LOG_HITS } from '../../core/lists/weights';
import { describeHostNote, hostNotes } from '../../core/report/host-notes';
import { count } from '../../core/text/format';
import { SomeOf } from '../../ui/some-of';
import { Notice } from '../../ui/status';
import { Breakdown } from './breakdown';
import { LogReport } from './log-report';
import { ResultTable } from './result-table';
import { type BotChoice, MOST_BOTS, Totals } from './totals';
import type { Judged, List } from './use-list';
import type { Sources } from './use-sources';
import type { LiveWorkspace } from './use-workspace';

export interface ResultsProps {
  list: List;
  sources: Sources;
  workspace: LiveWorkspace;
  site?: string;
  botChoice: BotChoice;
}

/** Sitemaps alone start on what is submitted but blocked. Filters on a bot or a source that is gone are dropped. */
function queryFor({ infos, summaries, bots }: Judged, stored: Query | undefined): Query {
  if (!stored)
    return [...infos.values()].every(({ sitemaps }) => sitemaps) && summaries[0]!.states.blocked.urls > 0
      ? { state: 'blocked' }
      : {};
  const { state, bot, source } = stored;
  return {
    ...stored,
    state: state === 'bots-differ' && bots.length === 1 ? undefined : state,
    bot: bots.find((each) => each === bot),
    source: source && infos.has(source) ? source : undefined,
  };
}

function SitemapNotice({ judged, at }: { judged: Judged; at: number }): VNode | null {
  if (!judged.sitemaps) return null;
  const { submittedBlocked, alternatesBlocked, blockedFiles } = judged.sitemaps[at]!;
  return (
    <Notice tone={submittedBlocked + alternatesBlocked + blockedFiles.length > 0 ? 'bad' : 'muted'}>
      {judged.bots.length > 1 && `${botLabel(botNamed(judged.bots[at]!))}: `}
      {submittedBlocked > 0 ? count(submittedBlocked, 'URL is', 'URLs are') : 'No URL was found that is'} submitted but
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

function Verdicts({
  judged,
  sources,
  workspace: { settings, change },
  site,
  botChoice,
}: ResultsProps & { judged: Judged }): VNode {
  const query = queryFor(judged, settings.query);
  const onQuery = (next: Query): void => change({ query: next });
  const focus = Math.max(0, judged.bots.indexOf(query.bot ?? ''));
  const { bots } = botChoice;
  const showHitsOf = (bot: string): void =>
    change({
      bots: bots.includes(bot) ? bots : [...bots.slice(0, MOST_BOTS - 1), bot],
      weight: LOG_HITS,
      query: { bot, state: 'blocked', crawledBy: bot },
    });
  const shared = { judged, site, query, onQuery };
  return (
    <>
      <Totals judged={judged} botChoice={botChoice} onWeight={(weight) => change({ weight })} />
      <SitemapNotice judged={judged} at={focus} />
      <HostNotices bot={judged.bots[focus]!} judged={judged} site={site} />
      {judged.logs && <LogReport {...shared} findings={judged.logs} onBlocked={showHitsOf} />}
      <Breakdown {...shared} summary={judged.summaries[focus]!} />
      <ResultTable {...shared} sources={sources.shelf.active} />
    </>
  );
}

export function Results(props: ResultsProps): VNode {
  const { info, error, judged, isCurrent, hosts, judging, resume } = props.list;
  const isIdle = !hosts.fetching.isRunning && !judging.isRunning;
  const unanswered = (info?.toFetch.size ?? 0) - hosts.snapshots.size;
  return (
    <section class="card results" aria-label="Results" aria-busy={!isCurrent && !isIdle}>
      <div class="row">
        <h2 class="muted grow">
          {info && count(info.size, 'URL')}
          {info && info.hosts.size > 1 && ` on ${count(info.hosts.size, 'host')}`}
        </h2>
        {hosts.fetching.status ?? judging.status}
        {info && isIdle && (unanswered > 0 || judging.wasCancelled) && (
          <button type="button" onClick={resume}>
            {unanswered > 0 ? `Check the remaining ${count(unanswered, 'host')}` : 'Test these URLs'}
          </button>
        )}
      </div>
      {error && <Notice tone="bad">Together, the sources are too many. {error} Remove one.</Notice>}
      {judged && (judged.info.size > 0 ? <Verdicts {...props} judged={judged} /> : <p>No URLs were found.</p>)}
    </section>
  );
}
