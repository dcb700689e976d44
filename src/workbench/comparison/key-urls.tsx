import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Bot } from '../../core/bots/bot';
import { botLabel, botNamed } from '../../core/bots/lookup';
import { describeBots } from '../../core/compare/wording';
import type { Outcome } from '../../core/crawl/snapshot';
import { readMarkedUrls } from '../../core/edit/marked-urls';
import { matchedPath } from '../../core/robots/path';
import type { JudgedKeyUrl, KeyUrl } from '../../core/sites/key-urls';
import { describeKeyUrls, withKeyUrls } from '../../core/sites/key-urls';
import { inPrivateWindow } from '../../platform/environment';
import { changeKeyUrls, readKeyUrls } from '../../platform/store/key-urls';
import { BotPicker } from '../../ui/bot-picker';
import { Chip } from '../../ui/chip';
import { Icon } from '../../ui/icon';
import { Code } from '../../ui/site-text';
import { SomeOf } from '../../ui/some-of';
import type { Tone } from '../../ui/status';
import { useAsyncOrThrow } from '../../ui/use-async';
import { useJob } from '../../ui/use-job';
import { engine } from '../engine/client';
import { useSiteChanges } from '../use-site-changes';

const TOP_ROWS = 20;

const RESULTS: Record<JudgedKeyUrl['result'], [Tone, string]> = {
  holds: ['good', 'Holds'],
  fails: ['bad', 'Fails'],
  unknown: ['muted', 'Could not tell'],
};

interface AddProps {
  origin: string;
  bot: Bot;
  ownTokens: readonly string[];
  /** What the loaded list is weighed by, if anything. */
  unit?: string;
  onAdd: (urls: () => Promise<KeyUrl[]> | KeyUrl[]) => Promise<unknown>;
}

function AddKeyUrls({ origin, bot, ownTokens, unit, onAdd }: AddProps): VNode {
  const [text, setText] = useState('');
  const [chosen, setChosen] = useState<string[]>();
  const job = useJob();
  const bots = chosen ?? [bot.name];
  const asKeyUrls = (paths: string[], mustBe: KeyUrl['mustBe']): KeyUrl[] =>
    paths.map((path) => ({ path: matchedPath(path), mustBe, bots }));
  const addTyped = (mustBe: KeyUrl['mustBe']): void =>
    job.start(() => onAdd(() => asKeyUrls(readMarkedUrls(text, origin), mustBe)).then(() => setText('')));
  const addTop = (): void =>
    job.start(() => onAdd(async () => asKeyUrls(await engine.topPaths(origin, TOP_ROWS), 'allowed')));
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
          <button type="button" class="link" disabled={bots.length === 0} onClick={addTop}>
            Add your list’s top {TOP_ROWS} by {unit}
          </button>
        )}
      </div>
      {job.status}
    </div>
  );
}

interface Props extends Omit<AddProps, 'onAdd'> {
  live: Outcome;
  /** What they are judged by, where that is not the live file. */
  draft?: Outcome;
  title?: string;
  /** Offered while some fail. */
  onWriteRules?: (all: JudgedKeyUrl[]) => void;
}

/** The URLs that must keep their verdict, judged by the live file or by a draft. */
export function KeyUrls({ live, draft = live, title = 'Key URLs', onWriteRules, ...adding }: Props): VNode | null {
  const { origin } = adding;
  const changes = useSiteChanges(origin);
  const [removed, setRemoved] = useState<KeyUrl>();
  const job = useJob();
  const { latest: urls } = useAsyncOrThrow(
    async () => (inPrivateWindow ? undefined : ((await readKeyUrls(origin)) ?? (await engine.defaultKeyUrls(live)))),
    [origin, live, changes],
  );
  const { latest: judged } = useAsyncOrThrow(() => urls && engine.judgeKeyUrls(urls, draft), [urls, draft]);
  if (!urls || !judged) return null;

  const add = async (make: Parameters<AddProps['onAdd']>[0]): Promise<void> => {
    const added = await make();
    await changeKeyUrls(origin, urls, (stored) => withKeyUrls(stored, added));
  };
  const remove = ({ path, mustBe, bots }: KeyUrl): void =>
    job.start(async () => {
      await changeKeyUrls(origin, urls, (stored) => stored.filter((url) => url.path !== path || url.mustBe !== mustBe));
      setRemoved({ path, mustBe, bots });
    });
  const failing = judged.filter(({ result }) => result === 'fails');
  const item = (url: JudgedKeyUrl): VNode => (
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
      </div>
      <button type="button" class="quiet" aria-label={`Remove ${url.path}`} onClick={() => remove(url)}>
        <Icon name="blocked" />
      </button>
    </li>
  );
  const list = (items: JudgedKeyUrl[]): VNode => (
    <SomeOf items={items} first={8}>
      {(shown) => <ul class="list">{shown.map(item)}</ul>}
    </SomeOf>
  );
  return (
    <section class="card key-urls" aria-label="Key URLs">
      <div class="row">
        <h2 class="grow" aria-live="polite">
          {title}: {judged.length > 0 ? describeKeyUrls(judged) : 'none yet'}
        </h2>
        {onWriteRules && failing.some(({ failures }) => failures.some(({ bot }) => bot === adding.bot.name)) && (
          <button type="button" onClick={() => onWriteRules(judged)}>
            Write rules so that they hold
          </button>
        )}
      </div>
      {failing.length > 0 && list(failing)}
      <details>
        <summary>Show and add URLs that must stay allowed or blocked</summary>
        {list(judged.filter(({ result }) => result !== 'fails'))}
        <AddKeyUrls {...adding} onAdd={add} />
      </details>
      {removed && (
        <p class="muted" role="status">
          Removed <Code text={removed.path} limit={80} />.{' '}
          <button
            type="button"
            class="link"
            onClick={() => job.start(() => add(() => [removed]).then(() => setRemoved(undefined)))}
          >
            Undo
          </button>
        </p>
      )}
      {job.status}
    </section>
  );
}
