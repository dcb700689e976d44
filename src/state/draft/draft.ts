import type { ReadonlySignal } from '@preact/signals';
import { batch, computed, effect, signal } from '@preact/signals';
import { lockedTextOf, withLocked, withoutLocked } from '../../core/edit/locked-lines';
import type { Deploy } from '../../core/handover/deploy';
import { DRAFT_LIMIT_BYTES } from '../../core/input-limits';
import { exactText } from '../../core/robots/exact-text';
import type { DraftContent, DraftStore, LiveFile, Stage } from '../../core/sites/draft';
import {
  inLightOf,
  isLive,
  stageOf,
  withDeploy,
  withLiveCdnLines,
  withShippedBase,
  withText,
} from '../../core/sites/draft';
import { messageOf } from '../../core/text/format';
import type { Merge, Merger } from './merger';
import { createMerger } from './merger';
import { createSavedDraft } from './saving';

const TOO_LARGE = 'That is over the limit of 5 MB for a draft. Crawlers read only the first 500 KiB.';

export interface DraftIo {
  store: DraftStore;
  mergeInto: Merge;
  deployOf: (draft: string, base: string, live: string) => Promise<Deploy>;
  now: () => number;
  /** Makes the browser ask before the tab closes, until the function that it gives is called. */
  warnBeforeClosing: () => () => void;
}

export type DraftStatus = 'no-edits' | 'not-saved' | Stage;

export interface DraftModel {
  /** The live file's while there is no draft. */
  text: ReadonlySignal<string>;
  /** The live file that the draft began from, where that is known. */
  base: ReadonlySignal<string | undefined>;
  /** The lines that a CDN adds, with which the text starts. */
  locked: ReadonlySignal<string>;
  content: ReadonlySignal<DraftContent | undefined>;
  status: ReadonlySignal<DraftStatus>;
  saveFailure: ReadonlySignal<string | undefined>;
  /** Why the last action was not carried out. */
  error: ReadonlySignal<string | undefined>;
  /** Whether the live file has changed since the base. */
  isBehind: ReadonlySignal<boolean>;
  isMerging: ReadonlySignal<boolean>;
  canUndoMerge: ReadonlySignal<boolean>;
  liveMerger: Merger;
  otherTabMerger: Merger;
  setLive: (live: LiveFile) => void;
  edit: (text: string) => void;
  open: (file: Blob) => Promise<void>;
  refuseTooLarge: () => void;
  refuseLocked: () => void;
  /** Gives the file that the origin is to serve, and starts to wait for its deploy. */
  handOver: () => string;
  discard: () => void;
  bringIn: () => Promise<void>;
  undoMerge: () => void;
  /** Takes the live file as the base, without its change. */
  keepAsItIs: () => void;
  retrySave: () => Promise<void>;
  dispose: () => void;
}

export function createDraft(stored: DraftContent | undefined, initialLive: LiveFile, io: DraftIo): DraftModel {
  const saved = createSavedDraft(stored, io.store, io.mergeInto);
  const { content } = saved;
  const liveMerger = createMerger(io.mergeInto);
  const live = signal(initialLive);
  const error = signal<string>();
  const isMerging = signal(false);
  const merges = signal<{ before: DraftContent; after: DraftContent }[]>([]);

  const text = computed(() => content.value?.text ?? live.value.text);
  const base = computed(() => (content.value ? content.value.base : live.value.text));
  const locked = computed(() => lockedTextOf(base.value ?? live.value.text));
  const isShipped = computed(() => live.value.kind === 'file' && isLive(text.value, live.value.text));
  const isBehind = computed(
    () => live.value.kind === 'file' && base.value !== undefined && base.value !== live.value.text && !isShipped.value,
  );
  const status = computed((): DraftStatus => {
    if (!content.value) return 'no-edits';
    if (saved.failure.value !== undefined || !io.store.isLasting) return 'not-saved';
    const isAsShipped = live.value.kind === 'unknown' || isShipped.value || base.value === live.value.text;
    return stageOf(isAsShipped ? content.value : { ...content.value, shippedAt: undefined });
  });
  const canUndoMerge = computed(() => {
    const after = merges.value.at(-1)?.after;
    return after !== undefined && content.value?.text === after.text && base.value === after.base;
  });

  /** Only this tab's own events judge a draft, or two tabs with different live files would overrule each other for ever. */
  function judged(draft: DraftContent): DraftContent {
    return live.value.kind === 'unknown' ? draft : inLightOf(draft, live.value.text, io.now());
  }

  function change(draft: DraftContent | undefined): void {
    error.value = undefined;
    saved.set(draft && judged(draft));
  }

  /** A change of the live file may be this draft, or a part of it, deployed. */
  async function noteDeploy(): Promise<void> {
    const [draft, file] = [content.value!, live.value];
    const deploy = await io.deployOf(draft.text, draft.base!, file.text);
    const merged = deploy.isWhole ? undefined : await io.mergeInto(draft.text, draft.base!, file.text);
    const current = content.value;
    if (current?.text !== draft.text || current.base !== draft.base || live.value !== file) return;
    const noted = withDeploy(current, file.text, deploy, io.now());
    const isOwn = merged?.conflicts.length === 0 && merged.text === draft.text;
    if (isOwn || noted !== current) change(isOwn ? withShippedBase(noted, file.text) : noted);
  }

  function report(failure: unknown): void {
    error.value = messageOf(failure);
  }

  function meetLive(): void {
    const stale = content.value;
    const draft = stale && live.value.kind !== 'unknown' ? withLiveCdnLines(stale, live.value.text) : stale;
    if (draft && judged(draft) !== stale) change(draft);
    const isGone = live.value.kind === 'none' && content.value?.shippedAt !== undefined;
    if (isBehind.value || isGone) noteDeploy().catch(report);
  }

  function edit(typed: string): void {
    const next = withLocked(typed, locked.value);
    // The editor's own Undo and Redo cross a merge too, and the base must go with the text.
    const crossed = merges.value
      .filter(({ before, after }) => before.text !== after.text)
      .flatMap(({ before, after }) => [before, after])
      .findLast((each) => each.text === next);
    change(crossed ?? withText(content.value, next, live.value.text));
  }

  async function bringIn(): Promise<void> {
    const [before, theirs] = [content.value!, live.value.text];
    isMerging.value = true;
    const merged = await liveMerger.merge(before.text, before.base!, theirs).catch(report);
    batch(() => {
      isMerging.value = false;
      if (!merged) return;
      // A draft of which nothing is left to deploy has been shipped.
      const after = { text: merged.text, base: theirs };
      change(isLive(after.text, theirs) ? { ...before, text: after.text } : after);
      merges.value = [...merges.value, { before, after: content.value! }];
    });
  }

  function startAfresh(draft: DraftContent | undefined): void {
    merges.value = [];
    change(draft);
  }

  function refuseTooLarge(): void {
    error.value = TOO_LARGE;
  }

  const isUnsaved = computed(() => status.value === 'not-saved');
  const stops = [
    saved.dispose,
    effect(() => (isUnsaved.value ? io.warnBeforeClosing() : undefined)),
    // A merge of texts that have since changed would overwrite the change.
    text.subscribe(liveMerger.cancel),
    base.subscribe(liveMerger.cancel),
    live.subscribe(liveMerger.cancel),
  ];
  meetLive();

  return {
    text,
    base,
    locked,
    content,
    status,
    saveFailure: saved.failure,
    error,
    isBehind,
    isMerging,
    canUndoMerge,
    liveMerger,
    otherTabMerger: saved.merger,
    setLive(next) {
      if (next.text === live.value.text && next.kind === live.value.kind) return;
      batch(() => {
        live.value = next;
        meetLive();
      });
    },
    edit,
    async open(file) {
      if (file.size > DRAFT_LIMIT_BYTES) return refuseTooLarge();
      await file.arrayBuffer().then((bytes) => edit(exactText(new Uint8Array(bytes))), report);
    },
    refuseTooLarge,
    refuseLocked() {
      error.value = 'Those lines are locked. Write your own below them.';
    },
    handOver() {
      if (content.value && status.value !== 'shipped') change({ ...content.value, handedOverAt: io.now() });
      return withoutLocked(text.value, locked.value);
    },
    discard: () => startAfresh(undefined),
    bringIn,
    undoMerge: () => change(merges.value.at(-1)!.before),
    keepAsItIs: () => startAfresh({ text: text.value, base: live.value.text }),
    retrySave: saved.retry,
    dispose() {
      for (const stop of stops) stop();
    },
  };
}
