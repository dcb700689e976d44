// The pages that the side panel has shown since it was opened. They are held nowhere else.
import { effect, type ReadonlySignal, signal } from '@preact/signals';
import { type SeenPage, seenPageOf, withSeenPage } from '../../core/page/seen-pages';
import type { Page } from './page';

export interface SeenPages {
  /** The newest first. */
  list: ReadonlySignal<readonly SeenPage[]>;
  clear: () => void;
}

export function createSeenPages({ verdict, isTested }: Pick<Page, 'verdict' | 'isTested'>): SeenPages {
  const list = signal<readonly SeenPage[]>([]);
  effect(() => {
    if (verdict.value && !isTested.value) list.value = withSeenPage(list.peek(), seenPageOf(verdict.value));
  });
  return {
    list,
    clear() {
      list.value = [];
    },
  };
}
