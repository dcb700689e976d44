import { batch, computed, effect, signal } from '@preact/signals';
import {
  type DraftContent,
  type DraftStore,
  handedOver,
  isLive,
  type LiveFile,
  type Stage,
  stageOf,
  withLiveCdnLines,
  withLiveMerged,
  withText,
} from '../../core/draft/handover/draft';
import { lockedTextOf, withLocked, withoutLocked } from '../../core/draft/locked-lines';
import { DRAFT_LIMIT_BYTES } from '../../core/input-limits';
import { exactText } from '../../core/robots/exact-text';
import { messageOf } from '../../core/text/format';
import { readOnly } from '../reactive';
import { createMerger, type Merge } from './merger';
import { createSavedDraft } from './saving';

export interface DraftIo {
  store: DraftStore;
  mergeInto: Merge;
  followDeploy: (draft: DraftContent, live: string, now: number) => Promise<DraftContent | undefined>;
  now: () => number;
  /** Makes the browser ask before the tab closes, until the function that it gives is called. */
  warnBeforeClosing: () => () => void;
}

export type DraftStatus = 'no-edits' | 'not-saved' | Stage;

export type DraftModel = ReturnType<typeof createDraft>;

export function createDraft(stored: DraftContent | undefined, initialLive: LiveFile, io: DraftIo) {
  const saved = createSavedDraft(stored, io.store, io.mergeInto);
  const { content } = saved;
  const liveMerger = createMerger(io.mergeInto);
  const live = signal(initialLive);
  const error = signal<string>();
  const isMerging = signal(false);
  const merges = signal<{ before: DraftContent; after: DraftContent }[]>([]);
  /** The live file that the draft has last been judged by. */
  const notedLive = signal<LiveFile>();

  const text = computed(() => content.value?.text ?? live.value.text);
  const base = computed(() => (content.value ? content.value.base : live.value.text));
  const locked = computed(() => lockedTextOf(base.value ?? live.value.text));
  const isBehind = computed(() => {
    const { kind, text: liveText } = live.value;
    // The change may turn out to be the draft's own deploy, or its rollback.
    if (notedLive.value !== live.value) return false;
    return kind === 'file' && base.value !== undefined && base.value !== liveText && !isLive(text.value, liveText);
  });
  const status = computed((): DraftStatus => {
    if (!content.value) return 'no-edits';
    return saved.failure.value !== undefined || !io.store.isLasting ? 'not-saved' : stageOf(content.value);
  });
  const canUndoMerge = computed(() => {
    const after = merges.value.at(-1)?.after;
    return after !== undefined && text.value === after.text && base.value === after.base;
  });

  function change(draft: DraftContent | undefined): void {
    error.value = undefined;
    saved.set(draft);
  }

  /** With the change still in the base, a merge would take its rollback for an edit, and delete it from the draft. */
  async function baseWithoutChange(draft: DraftContent): Promise<string> {
    const { before, after, deployedAs = after } = draft.handover!;
    const undone = await io.mergeInto(draft.base ?? before, deployedAs, before);
    return undone.conflicts.length > 0 ? before : undone.text;
  }

  async function inLightOf(draft: DraftContent, liveText: string): Promise<DraftContent> {
    const noted = (await io.followDeploy(draft, liveText, io.now())) ?? draft;
    if (noted.handover?.stage !== 'rolled-back' || noted.base === liveText) return noted;
    const earlierBase = await baseWithoutChange(noted);
    const rebased = earlierBase === noted.base ? noted : { ...noted, base: earlierBase };
    return (await io.followDeploy(rebased, liveText, io.now())) ?? rebased;
  }

  /** Only this tab's own events judge a draft, or two tabs with different live files would overrule each other for ever. */
  async function noteDeploy(): Promise<void> {
    const draft = content.value;
    const file = live.value;
    if (!draft || file.kind === 'unknown') return;
    const noted = await inLightOf(draft, file.text);
    if (live.value !== file) return;
    if (content.value !== draft) return noteDeploy();
    if (noted !== draft) change(noted);
  }

  function report(failure: unknown): void {
    error.value = messageOf(failure);
  }

  function meetLive(): void {
    const stale = content.value;
    const draft = stale && live.value.kind !== 'unknown' ? withLiveCdnLines(stale, live.value.text) : stale;
    if (draft !== stale) change(draft);
    const file = live.value;
    void noteDeploy()
      .catch(report)
      .then(() => {
        if (live.value === file) notedLive.value = file;
      });
  }

  function edit(typed: string): void {
    const next = withLocked(typed, locked.value);
    // The editor's own Undo and Redo cross a merge too, and the base must go with the text.
    const crossed = merges.value
      .filter(({ before, after }) => before.text !== after.text)
      .flatMap(({ before, after }) => [before, after])
      .findLast((each) => each.text === next);
    change(
      crossed
        ? { ...crossed, handover: content.value?.handover ?? crossed.handover }
        : withText(content.value, next, live.value.text),
    );
  }

  async function bringIn(): Promise<void> {
    const before = content.value!;
    const theirs = live.value.text;
    isMerging.value = true;
    const merged = await liveMerger.merge(before.text, before.base!, theirs).catch(report);
    batch(() => {
      isMerging.value = false;
      if (!merged) return;
      change(withLiveMerged(before, merged.text, theirs));
      merges.value = [...merges.value, { before, after: content.value ?? { text: theirs, base: theirs } }];
    });
  }

  function startAfresh(draft: DraftContent | undefined): void {
    merges.value = [];
    change(draft);
  }

  function refuseTooLarge(): void {
    error.value = 'That is over the limit of 5 MB for a draft. Crawlers read only the first 500 KiB.';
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
    /** The live file's while there is no draft. */
    text,
    /** The live file that the draft began from, where that is known. */
    base,
    /** The lines that a CDN adds, with which the text starts. */
    locked,
    content,
    status,
    /** Whether there is a draft that differs from the live file. */
    isEdited: computed(() => content.value !== undefined && !isLive(text.value, live.value.text)),
    saveFailure: saved.failure,
    /** Why the last action was not carried out. */
    error: readOnly(error),
    /** Whether the live file has changed since the base. */
    isBehind,
    isMerging: readOnly(isMerging),
    canUndoMerge,
    liveMerger,
    otherTabMerger: saved.merger,
    setLive(next: LiveFile): void {
      if (next.text === live.value.text && next.kind === live.value.kind) return;
      batch(() => {
        live.value = next;
        meetLive();
      });
    },
    edit,
    async open(file: Blob): Promise<void> {
      if (file.size > DRAFT_LIMIT_BYTES) return refuseTooLarge();
      await file.arrayBuffer().then((bytes) => edit(exactText(new Uint8Array(bytes))), report);
    },
    refuseTooLarge,
    refuseLocked() {
      error.value = 'Those lines are locked. Write your own below them.';
    },
    /** Gives the file that the origin is to serve, and starts to wait for its deploy. */
    handOver() {
      const draft = content.value && handedOver(content.value, live.value, io.now());
      if (draft !== content.value) change(draft);
      return withoutLocked(text.value, locked.value);
    },
    discard: () => startAfresh(undefined),
    bringIn,
    undoMerge: () => change(merges.value.at(-1)!.before),
    /** Takes the live file as the base, without its change. */
    keepAsItIs: () => startAfresh({ ...content.value!, base: live.value.text }),
    retrySave: saved.retry,
    dispose() {
      for (const stop of stops) stop();
    },
  };
}
