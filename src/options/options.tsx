import type { VNode } from 'preact';
import { TOKEN_HINT, TOKEN_SHAPE } from '../core/bots/bot';
import { botLabel, botNamed, GOOGLEBOT, knownBot } from '../core/bots/lookup';
import { choosingBot, withOwnTokens } from '../core/settings/own-tokens';
import { OWN_TOKEN_LIMIT, type Settings, withPausedHosts } from '../core/settings/settings';
import { readTypedHost } from '../core/urls/typed-url';
import { hasFullAccess } from '../platform/access';
import { inPrivateWindow } from '../platform/environment';
import { workbenchUrl } from '../platform/own-urls';
import { followBrowser } from '../platform/view-io';
import { createSettings, type SettingsModel } from '../state/settings';
import { createStoredData, type StoredDataModel } from '../state/stored-data';
import { AccessNotice } from '../ui/access';
import { BotPicker } from '../ui/bot-picker';
import { Chip } from '../ui/chip';
import { EntryForm, SITE_HINT } from '../ui/entry-form';
import { renderPage } from '../ui/errors';
import { PageHeader } from '../ui/page-header';
import { Notice } from '../ui/status';
import { useAsyncOrThrow } from '../ui/use-async';
import { optionsIo } from './io';
import { StoredData } from './stored-data';

interface Props {
  settings: Settings;
  change: SettingsModel['change'];
}

function Chips({ items, onRemove }: { items: readonly string[]; onRemove: (item: string) => void }): VNode | null {
  if (items.length === 0) return null;
  return (
    <div class="row">
      {items.map((item) => (
        <Chip key={item} text={item} onRemove={() => onRemove(item)} />
      ))}
    </div>
  );
}

function Bots({ settings, change }: Props): VNode {
  const { bot, ownTokens } = settings;
  const isFull = ownTokens.length >= OWN_TOKEN_LIMIT;
  const readToken = (typed: string): string | undefined =>
    !isFull && TOKEN_SHAPE.test(typed.trim()) && !knownBot(typed.trim()) ? typed.trim() : undefined;
  const remove = (token: string): void =>
    change({ ownTokens: ownTokens.filter((each) => each !== token), bot: bot === token ? GOOGLEBOT.name : bot });
  return (
    <section class="card">
      <h2>Bots</h2>
      <div class="row">
        The badge and popup show the verdict for
        <BotPicker
          label={botLabel(botNamed(bot))}
          current={bot}
          ownTokens={ownTokens}
          onChoose={(name) => change(choosingBot(settings, name))}
        />
      </div>
      <h3>Your own user-agent tokens</h3>
      <EntryForm
        label="Your own token"
        placeholder="MyBot"
        action="Add token"
        read={readToken}
        hint={
          isFull ? `${OWN_TOKEN_LIMIT} tokens is the limit.` : `${TOKEN_HINT} Bots already in the list need no adding.`
        }
        onSubmit={(token) => change({ ownTokens: withOwnTokens(ownTokens, [token]).ownTokens })}
      />
      <Chips items={ownTokens} onRemove={remove} />
    </section>
  );
}

const MODES: Record<Settings['mode'], string> = {
  automatic: 'As I browse, with a badge on every page',
  'on-open': 'Only when I open the popup; no badge. Watched sites are still checked',
};

function Checking({ settings: { mode, pageRequests, pausedHosts }, change }: Props): VNode {
  return (
    <section class="card">
      <h2 id="when">When to check</h2>
      <div role="radiogroup" aria-labelledby="when">
        {(Object.keys(MODES) as Settings['mode'][]).map((each) => (
          <label key={each} class="row choice">
            <input type="radio" name="mode" checked={mode === each} onChange={() => change({ mode: each })} />
            {MODES[each]}
          </label>
        ))}
      </div>
      <h3>Test live URL</h3>
      <p class="muted">
        The popup requests the open page once more, without cookies. It does so by itself only on a home page, or on an
        indexable page that names itself as canonical.
      </p>
      <label class="row choice">
        <input
          type="checkbox"
          checked={pageRequests === 'on-click'}
          onChange={({ currentTarget }) => change({ pageRequests: currentTarget.checked ? 'on-click' : 'on-open' })}
        />
        Wait for my click on every page
      </label>
      <h3>Never check these sites, or their subdomains, automatically</h3>
      <EntryForm
        label="Site never to check automatically"
        placeholder="example.com"
        action="Add site"
        read={readTypedHost}
        hint={SITE_HINT}
        onSubmit={(host) => change({ pausedHosts: withPausedHosts(pausedHosts, [host]) })}
      />
      <Chips
        items={pausedHosts}
        onRemove={(host) => change({ pausedHosts: pausedHosts.filter((each) => each !== host) })}
      />
    </section>
  );
}

interface Models {
  model: SettingsModel;
  /** Absent in a private window. */
  storedData?: StoredDataModel;
}

function Options({ model, storedData }: Models): VNode {
  const settings = model.current.value;
  const change = model.change;
  const saveError = model.saveError.value;
  const hasAccess = useAsyncOrThrow(hasFullAccess, []).value;
  return (
    <main>
      <PageHeader title="Options" note="Robots Inspector">
        <a class="button" href={workbenchUrl()}>
          Workbench
        </a>
      </PageHeader>
      {hasAccess === false && <AccessNotice onGranted={() => location.reload()} />}
      {saveError && <Notice tone="bad">{saveError}</Notice>}
      <Bots settings={settings} change={change} />
      <Checking settings={settings} change={change} />
      {storedData ? (
        <StoredData model={storedData} />
      ) : (
        <Notice tone="muted">Open the options from a normal window to see what is stored.</Notice>
      )}
    </main>
  );
}

function pageOf(settings: Settings): VNode {
  const storedData = inPrivateWindow ? undefined : createStoredData(optionsIo);
  return <Options model={createSettings(settings, optionsIo)} storedData={storedData} />;
}

followBrowser();
void renderPage(optionsIo.loadSettings().then(pageOf));
