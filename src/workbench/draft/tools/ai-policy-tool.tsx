import type { VNode } from 'preact';
import type { Bot } from '../../../core/bots/bot';
import { botCaveat } from '../../../core/bots/lookup';
import type { Outcome } from '../../../core/crawl/snapshot';
import { hasRefusal } from '../../../core/draft/content-signal';
import {
  type AiPurpose,
  aiBots,
  clientParagraph,
  describeStance,
  type Stance,
  sideEffectsOfBlocking,
} from '../../../core/explain/ai-stance';
import type { DraftTools } from '../../../state/draft/tools';
import { CopyButton } from '../../../ui/copy-button';
import { ErrorNotice } from '../../../ui/errors';
import { useAsync } from '../../../ui/use-async';
import { useWorkbench } from '../../model';

const SWITCHES: Record<AiPurpose, { label: string; hint: string }> = {
  'ai-training': { label: 'AI training', hint: 'Collects pages to train models' },
  'ai-search': { label: 'AI search', hint: 'Lists and cites pages in AI answers' },
  'ai-user': { label: 'Fetches for a user', hint: 'Opens a page when someone asks about it' },
};

type Change = (bots: Bot[], keepOut: boolean) => void;

function PurposeRow({ stance, onChange }: { stance: Stance; onChange: Change }): VNode {
  const { purpose, state, blocked } = stance;
  const { label, hint } = SWITCHES[purpose];
  const bots = aiBots(purpose);
  return (
    <li>
      <div class="row">
        <p class="grow">
          <strong>{label}</strong> <span class="muted">{hint}</span>
        </p>
        <fieldset class="row switch">
          <legend class="unseen">{label}</legend>
          {(['allowed', 'blocked'] as const).map((choice) => (
            <button
              key={choice}
              type="button"
              aria-pressed={state === choice}
              onClick={() => onChange(bots, choice === 'blocked')}
            >
              {choice === 'allowed' ? 'Allow' : 'Block'}
              <span class="unseen"> {label}</span>
            </button>
          ))}
        </fieldset>
      </div>
      {sideEffectsOfBlocking(bots.map(({ name }) => name)).map((sentence) => (
        <p class="muted">{sentence}</p>
      ))}
      <details>
        <summary class="muted">
          {state === 'mixed' || stance.limited.length > 0 ? `${describeStance(stance)}. ` : ''}Choose bot by bot
        </summary>
        <div class="bot-choices">
          {bots.map((bot) => (
            <label key={bot.name} class="row">
              <input
                type="checkbox"
                checked={blocked.includes(bot.name)}
                onChange={(event) => onChange([bot], event.currentTarget.checked)}
              />
              Block {bot.name} <small class="muted">{botCaveat(bot)}</small>
            </label>
          ))}
        </div>
      </details>
    </li>
  );
}

export function AiPolicyTool({ tools, draft }: { tools: DraftTools; draft: Outcome }): VNode {
  const { refusals } = useWorkbench();
  const { latest, error } = useAsync(() => tools.aiStance(draft), [draft]);
  if (!latest) return error ? <ErrorNotice error={error} /> : <p class="muted">Reading the draft…</p>;
  const { stances, hasSignal, hasLockedSignal } = latest;
  function change(bots: Bot[], keepOut: boolean, writesSignal = hasSignal): void {
    const policy = { keepOut: Object.fromEntries(bots.map(({ name }) => [name, keepOut])), writesSignal };
    const kept = writesSignal ? 'rules or Crawl-delay' : 'rules, Crawl-delay or signals';
    void tools.writeAiPolicy(`Written. No other bot’s ${kept} change.`, policy);
  }
  return (
    <>
      <ul class="list">
        {stances.map((stance) => (
          <PurposeRow key={stance.purpose} stance={stance} onChange={change} />
        ))}
      </ul>
      <div class="row">
        {(hasSignal || !hasLockedSignal) && (
          <button
            type="button"
            title="States the uses that you refuse, as a preference. It blocks nothing."
            disabled={!hasSignal && !hasRefusal(stances)}
            onClick={() => change([], false, true)}
          >
            {hasSignal ? 'Update the' : 'Add a'} Content-Signal line
          </button>
        )}
        <CopyButton
          label="Copy a paragraph on this policy for the client"
          text={() => clientParagraph(stances, { refusedInLog: refusals.value?.bots })}
        >
          Copy a paragraph for the client
        </CopyButton>
      </div>
    </>
  );
}
