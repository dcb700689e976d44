import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { botLabel, botNamed } from '../../core/bots/lookup';
import { describeBots } from '../../core/compare/wording';
import type { Outcome } from '../../core/crawl/snapshot';
import { capitalised } from '../../core/text/join-sentences';
import { plainText } from '../../core/text/sentence';
import { type KeyUrlResult, withPageChecks } from '../../core/watch/key-url-results';
import type { JudgedKeyUrl, KeyUrl } from '../../core/watch/key-urls';
import { describeKeyUrls } from '../../core/watch/key-urls';
import { isPage } from '../../core/watch/site-issues';
import type { CheckedSite } from '../../core/watch/status-lines';
import { errorOf } from '../../state/reactive';
import { TOP_ROWS } from '../../state/watch/key-urls';
import { BotPicker } from '../../ui/bot-picker';
import { Chip } from '../../ui/chip';
import { ErrorNotice } from '../../ui/errors';
import { Icon } from '../../ui/icon';
import { JobStatus } from '../../ui/job';
import { Code } from '../../ui/site-text';
import { SomeOf } from '../../ui/some-of';
import type { Tone } from '../../ui/tag';
import { useAsyncOrThrow } from '../../ui/use-async';
import { useSite } from '../model';

const RESULTS: Record<JudgedKeyUrl['result'], [Tone, string]> = {
  holds: ['good', 'OK'],
  fails: ['bad', 'Issue'],
  unknown: ['muted', 'Unknown'],
};

function AddKeyUrls(): VNode {
  const { bot, settings, list, keyUrls } = useSite();
  const { ownTokens } = settings.current.value;
  const unit = list.info.value?.weight?.unit;
  const [text, setText] = useState('');
  const [chosen, setChosen] = useState<string[]>();
  const bots = chosen ?? [bot.value.name];
  async function addTyped(mustBe: KeyUrl['mustBe']): Promise<void> {
    await keyUrls.addTyped(text, mustBe, bots);
    if (keyUrls.saving.failures.value.length === 0) setText('');
  }
  return (
    <div class="stack">
      <textarea
        aria-label="Key URLs to add"
        placeholder="URLs or paths, a line each"
        rows={2}
        spellcheck={false}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <div class="row">
        For
        {bots.map((name) => (
          <Chip
            key={name}
            text={botLabel(botNamed(name))}
            onRemove={() => setChosen(bots.filter((each) => each !== name))}
          />
        ))}
        <BotPicker
          label="Add a bot"
          ownTokens={ownTokens}
          onChoose={(name) => setChosen([...new Set([...bots, name])])}
        />
      </div>
      <div class="row">
        {(['allowed', 'blocked'] as const).map((mustBe) => (
          <button
            key={mustBe}
            type="button"
            disabled={!text.trim() || bots.length === 0}
            onClick={() => addTyped(mustBe)}
          >
            Must stay {mustBe}
          </button>
        ))}
        {unit && (
          <button type="button" class="link" disabled={bots.length === 0} onClick={() => keyUrls.addTop(bots)}>
            Add your list’s top {TOP_ROWS} by {unit}
          </button>
        )}
      </div>
    </div>
  );
}

interface Props {
  /** What they are judged by, where that is not the live file. */
  draft?: Outcome;
  /** Given for a watched site, whose pages' checks then count too. */
  watched?: Pick<CheckedSite, 'issues' | 'targets'>;
  title?: string;
  /** Offered while some fail. */
  onWriteRules?: (all: JudgedKeyUrl[]) => void;
}

/** The URLs that must keep their verdict, judged by the live file or by a draft. */
export function KeyUrls({ draft, watched, title, onWriteRules }: Props): VNode | null {
  const { bot: chosenBot, keyUrls } = useSite();
  const { remove, undo, saving: job } = keyUrls;
  const urls = keyUrls.urls.value;
  const removed = keyUrls.removed.value;
  const file = draft ?? keyUrls.live.value;
  const { latest: byRules } = useAsyncOrThrow(() => keyUrls.judge(draft), [urls, file]);
  if (!urls || !byRules) return <ErrorNotice error={errorOf(keyUrls.urls)} />;

  const judged: KeyUrlResult[] = watched ? withPageChecks(byRules, watched) : byRules;
  const hasPages = watched?.targets.some(isPage);
  const failing = judged.filter(({ result }) => result === 'fails');
  const item = (url: KeyUrlResult): VNode => (
    <li key={url.mustBe + url.path} class="row">
      <div class="grow">
        <span class={`tag ${RESULTS[url.result][0]}`}>{RESULTS[url.result][1]}</span>{' '}
        <Code text={url.path} limit={200} />{' '}
        <span class="muted">
          must stay {url.mustBe} for {describeBots(url.bots)}
        </span>
        {url.failures[0] && (
          <p class="muted">
            {url.failures[0].bot}: {url.failures[0].decidedBy}
          </p>
        )}
        {hasPages && url.page && <p class="muted">{plainText(capitalised(url.page))}</p>}
      </div>
      <button type="button" class="quiet" aria-label={`Remove ${url.path}`} onClick={() => remove(url)}>
        <Icon name="blocked" />
      </button>
    </li>
  );
  const list = (items: KeyUrlResult[]): VNode => (
    <SomeOf items={items} first={8}>
      {(shown) => <ul class="list">{shown.map(item)}</ul>}
    </SomeOf>
  );
  return (
    <section class="card key-urls" aria-label="Key URLs">
      <div class="row">
        <h2 class="grow" aria-live="polite">
          {title ?? (hasPages ? 'Key URLs' : 'Key URLs by robots.txt')}:{' '}
          {judged.length > 0 ? describeKeyUrls(judged) : 'none yet'}
        </h2>
        {onWriteRules && failing.some(({ failures }) => failures.some(({ bot }) => bot === chosenBot.value.name)) && (
          <button type="button" onClick={() => onWriteRules(judged)}>
            Write rules to fix them
          </button>
        )}
      </div>
      {failing.length > 0 && list(failing)}
      <details>
        <summary>Show and add URLs that must stay allowed or blocked</summary>
        {list(judged.filter(({ result }) => result !== 'fails'))}
        <AddKeyUrls />
      </details>
      {removed && (
        <p class="muted" role="status">
          Removed <Code text={removed.path} limit={80} />.{' '}
          <button type="button" class="link" onClick={undo}>
            Undo
          </button>
        </p>
      )}
      <JobStatus job={job} />
    </section>
  );
}
