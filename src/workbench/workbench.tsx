import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { botLabel, botNamed } from '../core/bots/lookup';
import type { MarkedText } from '../core/edit/marked-urls';
import { NOTHING_MARKED } from '../core/edit/marked-urls';
import { EXAMPLE_ORIGIN, EXAMPLE_STAGING } from '../core/example-site';
import { readTypedOrigin } from '../core/urls/typed-url';
import { hostOf } from '../core/urls/web-url';
import { hasFullAccess } from '../platform/access';
import { traceRequestsOf } from '../platform/net/request-trace';
import { iconUrl, optionsUrl, workbenchUrl } from '../platform/own-urls';
import { loadSettings } from '../platform/store/settings';
import { AccessNotice } from '../ui/access';
import { BotPicker } from '../ui/bot-picker';
import { EntryForm, SITE_ADVICE } from '../ui/entry-form';
import { renderPage } from '../ui/errors';
import { FetchStatus } from '../ui/fetch-status';
import { Notice } from '../ui/status';
import { Tabs } from '../ui/tabs';
import { useAsyncOrThrow } from '../ui/use-async';
import { useSnapshot } from '../ui/use-snapshot';
import { AuditView } from './audit/audit-view';
import { ChangesView } from './changes/changes-view';
import { MarkingContext } from './lists/marking';
import { UrlsView } from './lists/urls-view';
import { useList } from './lists/use-list';
import { useSources } from './lists/use-sources';
import { type Opened, openWorkspace, useWorkspace } from './lists/use-workspace';
import { NoSite } from './no-site';
import { SitesView } from './sites/sites-view';
import { useDroppedFiles } from './use-dropped-files';
import { useView, VIEWS } from './use-view';

const query = new URLSearchParams(location.search);
const origin = readTypedOrigin(query.get('origin') ?? '');
const tabId = query.has('tab') ? Number(query.get('tab')) : undefined;

interface Props {
  defaultBots: string[];
  ownTokens: string[];
  stored: Opened;
}

function Workbench({ defaultBots, ownTokens, stored }: Props): VNode {
  const [view, setView] = useView(origin ? 'urls' : 'sites');
  const workspace = useWorkspace(origin, stored);
  const { bots = defaultBots, weight, marked = NOTHING_MARKED, comparedWith } = workspace.settings;
  const setBots = (next: string[]): void => workspace.change({ bots: next });
  const live = useSnapshot(origin);
  const { snapshot } = live;
  const [example, setExample] = useState(origin === EXAMPLE_ORIGIN ? EXAMPLE_STAGING : undefined);
  const otherOrigin = comparedWith ?? example;
  const other = useSnapshot(view === 'changes' ? otherOrigin : undefined);
  const sources = useSources(origin, workspace);
  const list = useList(sources.shelf, weight, bots);
  useDroppedFiles((files) => {
    sources.addFiles(files);
    setView('urls');
  });
  const hasAccess = useAsyncOrThrow(hasFullAccess, []).value;
  // The editor is most of the code, so it loads on first use. It then stays, with its undo history.
  const [wantsEditor, setWantsEditor] = useState(false);
  const DraftView = useAsyncOrThrow(async () => (wantsEditor ? import('./draft/draft-view') : undefined), [wantsEditor])
    .value?.DraftView;
  useEffect(() => {
    if (view === 'draft') setWantsEditor(true);
  }, [view]);

  const bot = botNamed(bots[0]!);
  const botChoice = { bots, setBots, ownTokens };
  const listedOrigins = list.info?.size ? list.info.origins : undefined;
  const inView = view === 'urls' ? [...list.hosts.snapshots.values()] : other.snapshot ? [other.snapshot] : [];
  const others = inView.filter((each) => each.origin !== origin);
  const onMarked = (next: MarkedText): void => workspace.change({ marked: next });
  const aboutSite = { bot, ownTokens, listedOrigins, unit: list.info?.weight?.unit };
  const everyHost = {
    ...live,
    isFetching: live.isFetching || other.isFetching || list.hosts.fetching.isRunning,
    refresh() {
      live.refresh();
      other.refresh();
      list.hosts.fetchAll(0);
    },
  };
  function compareWith(next: string | undefined): void {
    setExample(undefined);
    workspace.change({ comparedWith: next });
  }
  async function switchTo(next: string): Promise<void> {
    await workspace.leaveFor(next);
    location.assign(workbenchUrl({ origin: next }, view === 'urls' || view === 'sites' ? undefined : view));
  }
  return (
    <>
      <header class="row masthead">
        <h1>
          <img src={iconUrl} alt="" width="22" height="22" /> Workbench
        </h1>
        <EntryForm
          label="Site"
          placeholder="Which site? For example, example.com"
          action={origin ? 'Switch site' : 'Open site'}
          initial={origin ?? ''}
          read={readTypedOrigin}
          advice={SITE_ADVICE}
          onSubmit={(chosen) => void switchTo(chosen)}
        />
        <BotPicker
          label={botLabel(bot)}
          current={bot.name}
          ownTokens={ownTokens}
          onChoose={(name) => setBots([...new Set([name, ...bots.slice(1)])])}
        />
        <div class="row at-end">
          {(snapshot || others[0]) && <FetchStatus snapshot={snapshot} others={others} live={everyHost} />}
          <a href={optionsUrl} target="_blank" rel="noreferrer">
            Options
          </a>
        </div>
      </header>
      <main>
        <Tabs label="Tools" tabs={VIEWS} current={view} onChoose={setView}>
          {hasAccess === false && <AccessNotice onGranted={() => location.reload()} />}
          {live.error && <Notice tone="bad">{live.error}</Notice>}
          {workspace.error && (
            <Notice tone="bad">Your work here could not be saved or read back: {workspace.error}</Notice>
          )}
          {view === 'sites' && <SitesView />}
          {view !== 'sites' &&
            view !== 'urls' &&
            !snapshot &&
            (origin ? !live.error && <p role="status">Fetching robots.txt…</p> : <NoSite view={view} />)}
          {view === 'urls' && (
            <MarkingContext.Provider
              value={origin ? { origin, marked, onMarked, onWriteRules: () => setView('draft') } : undefined}
            >
              <UrlsView
                list={list}
                sources={sources}
                workspace={workspace}
                site={origin}
                tabId={tabId}
                botChoice={botChoice}
                snapshot={snapshot}
              />
            </MarkingContext.Provider>
          )}
          {DraftView && snapshot && (
            <DraftView
              {...aboutSite}
              isShown={view === 'draft'}
              snapshot={snapshot}
              marked={marked}
              onMarked={onMarked}
            />
          )}
          {view === 'changes' && snapshot && (
            <ChangesView
              {...aboutSite}
              snapshot={snapshot}
              otherOrigin={otherOrigin}
              other={other}
              onCompare={compareWith}
            />
          )}
          {snapshot && (
            <AuditView isShown={view === 'audit'} snapshot={snapshot} bot={bot} list={list} sources={sources} />
          )}
        </Tabs>
      </main>
    </>
  );
}

if (origin) document.title = `${hostOf(origin)} · Workbench`;
traceRequestsOf(undefined);
void renderPage(
  Promise.all([loadSettings(), openWorkspace(origin)]).then(([{ bot, ownTokens }, stored]) => (
    <Workbench defaultBots={[bot]} ownTokens={ownTokens} stored={stored} />
  )),
);
