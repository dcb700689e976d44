import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { readTypedOrigin } from '../core/urls/typed-url';
import { hostOf } from '../core/urls/web-url';
import { siteName } from '../core/watch/pasted-sites';
import { workbenchUrl } from '../platform/own-urls';
import { SITE_VIEWS } from '../state/address';
import { Dropdown } from '../ui/dropdown';
import { SITE_HINT } from '../ui/entry-form';
import { moveFocus } from '../ui/menu';
import { useWorkbench } from './model';

const RECENT_SHOWN = 6;
const WATCHED_SHOWN = 50;

/** A site opens on Audit, unless the user came to a view that was waiting for one. */
export function useOpenSite(): (origin: string) => Promise<void> {
  const { site, address, leaveFor } = useWorkbench();
  return async (origin) => {
    const waiting = site ? undefined : SITE_VIEWS.find((view) => view === address.view.value);
    if (await leaveFor(origin)) location.assign(workbenchUrl({ origin }, waiting));
  };
}

interface Choice {
  origin: string;
  label?: string;
}

function SiteList({ onChoose }: { onChoose: (origin: string) => void }): VNode {
  const { site, board, recentSites } = useWorkbench();
  const recent = (recentSites.value ?? []).filter((origin) => origin !== site?.origin).slice(0, RECENT_SHOWN);
  const watched = (board.rows.value ?? []).filter(({ origin }) => origin !== site?.origin);
  const [typed, setTyped] = useState('');
  const [isWrong, setWrong] = useState(false);
  const search = typed.trim().toLowerCase();
  const fits = ({ origin, label = '' }: Choice): boolean => `${origin} ${label}`.toLowerCase().includes(search);
  const groups: [string, Choice[]][] = [
    ['Recent', recent.map((origin) => watched.find((row) => row.origin === origin) ?? { origin }).filter(fits)],
    ['Watched', watched.filter((row) => fits(row) && !recent.includes(row.origin)).slice(0, WATCHED_SHOWN)],
  ];

  function submit(event: Event): void {
    event.preventDefault();
    const known = groups.flatMap(([, choices]) => choices.map(({ origin }) => origin));
    // A word is a search, and a whole host name is that site, even where a known one contains it.
    const found = /[.:]/.test(search) ? known.find((origin) => hostOf(origin) === search) : search && known[0];
    const origin = found || readTypedOrigin(typed);
    setWrong(!origin);
    if (origin) onChoose(origin);
  }

  return (
    <form class="site-list" aria-label="Switch site" onSubmit={submit} onKeyDown={moveFocus}>
      <div class="row">
        <input
          type="text"
          class="grow"
          aria-label="Site"
          placeholder="example.com"
          aria-invalid={isWrong}
          spellcheck={false}
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        <button type="submit">Open</button>
      </div>
      {isWrong && (
        <p class="field-error" role="alert">
          {SITE_HINT}
        </p>
      )}
      {groups.map(
        ([title, choices]) =>
          choices.length > 0 && (
            <div key={title} role="menu" aria-label={title}>
              <div class="heading" aria-hidden="true">
                {title}
              </div>
              {choices.map(({ origin, label }) => (
                <button key={origin} type="button" role="menuitem" title={origin} onClick={() => onChoose(origin)}>
                  <span class="one-line">{siteName(origin)}</span> <small class="one-line">{label}</small>
                </button>
              ))}
            </div>
          ),
      )}
    </form>
  );
}

export function SiteSwitcher(): VNode {
  const { site } = useWorkbench();
  const openSite = useOpenSite();
  return (
    <Dropdown label={site ? hostOf(site.origin) : 'Open a site'} title={site?.origin} holds="dialog">
      {(close) => (
        <SiteList
          onChoose={(origin) => {
            close();
            void openSite(origin);
          }}
        />
      )}
    </Dropdown>
  );
}
