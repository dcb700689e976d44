import type { VNode } from 'preact';
import { useId, useLayoutEffect, useState } from 'preact/hooks';
import { PURPOSES, TOKEN_HINT } from '../core/bots/bot';
import { botLabel, knownBot } from '../core/bots/lookup';
import { searchBots } from '../core/bots/search-bots';
import { OWN_TOKEN_LIMIT } from '../core/settings/settings';
import { Dropdown } from './dropdown';

const GROUP_TITLES = { ...PURPOSES, new: 'Use as your own token' };

interface ListProps {
  ownTokens: readonly string[];
  onChoose: (name: string) => void;
}

function BotList({ ownTokens, onChoose, current }: ListProps & { current: string }): VNode {
  const id = useId();
  const [search, setSearch] = useState('');
  const [pointedAt, setPointedAt] = useState(current);
  const groups = searchBots(search, ownTokens);
  const bots = groups.flatMap((group) => group.bots);
  const active = Math.max(
    0,
    bots.findIndex((bot) => bot.name.toLowerCase() === pointedAt.toLowerCase()),
  );

  useLayoutEffect(
    () => document.getElementById(`${id}-${active}`)?.scrollIntoView({ block: 'nearest' }),
    [id, active, search],
  );

  function onKeyDown(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1, Enter: 0 }[event.key];
    const bot = step === undefined ? undefined : bots.at((active + step) % bots.length);
    if (!bot) return;
    event.preventDefault();
    (step ? setPointedAt : onChoose)(bot.name);
  }

  return (
    <div class="bot-list">
      <input
        type="text"
        role="combobox"
        aria-label="Search bots, or type your own token"
        placeholder="Search, or type your own token"
        aria-expanded={bots.length > 0}
        aria-controls={id}
        aria-activedescendant={bots.length > 0 ? `${id}-${active}` : undefined}
        spellcheck={false}
        value={search}
        onKeyDown={onKeyDown}
        onInput={({ currentTarget }) => {
          setSearch(currentTarget.value);
          // An exact name wins; otherwise Enter takes the first match, not a new token.
          setPointedAt(knownBot(currentTarget.value.trim())?.name ?? '');
        }}
      />
      {bots.length === 0 && <p class="muted">{TOKEN_HINT}</p>}
      {ownTokens.length >= OWN_TOKEN_LIMIT && groups.at(-1)?.kind === 'new' && (
        <p class="muted">You have {OWN_TOKEN_LIMIT} tokens of your own. A new one is used, but not added to them.</p>
      )}
      <div id={id} role="listbox" aria-label="Bots" tabIndex={-1} hidden={bots.length === 0}>
        {groups.map(({ kind, bots: members }) => (
          // biome-ignore lint/a11y/useSemanticElements: a listbox holds groups, not fieldsets
          <div key={kind} role="group" aria-label={GROUP_TITLES[kind]}>
            <div class="heading" aria-hidden="true">
              {GROUP_TITLES[kind]}
            </div>
            {members.map((bot) => (
              <button
                key={bot.name}
                type="button"
                role="option"
                tabIndex={-1}
                id={`${id}-${bots.indexOf(bot)}`}
                aria-selected={bot === bots[active]}
                onClick={() => onChoose(bot.name)}
              >
                {botLabel(bot)} <span class="muted">{bot.operator}</span>
              </button>
            ))}
          </div>
        ))}
      </div>
    </div>
  );
}

export function BotPicker({
  label,
  current = '',
  ownTokens,
  onChoose,
}: ListProps & { label: string; current?: string }): VNode {
  return (
    <Dropdown label={label} title="Choose a bot" holds="listbox">
      {(close) => (
        <BotList
          current={current}
          ownTokens={ownTokens}
          onChoose={(name) => {
            onChoose(name);
            close();
          }}
        />
      )}
    </Dropdown>
  );
}
