// The pages that the side panel has shown since it was opened. They are held nowhere else.

import { computed, effect, signal } from '@preact/signals';
import { type SeenPage, seenPageOf, withSeenPage } from '../../core/page/seen-pages';
import { originOf } from '../../core/urls/web-url';
import { readOnly } from '../reactive';
import type { WholePage } from './whole-page';

export interface SeenPagesIo {
  /** Gives the id by which the workbench takes them. */
  sendUrls: (urls: readonly string[]) => Promise<string>;
  openUrlsView: (query: { origin?: string; sent: string }) => Promise<unknown>;
}

export type SeenPages = ReturnType<typeof createSeenPages>;

export function createSeenPages({ verdict, check, intended, isTested }: WholePage, io: SeenPagesIo) {
  const list = signal<readonly SeenPage[]>([]);
  effect(() => {
    if (!verdict.value || isTested.value) return;
    list.value = withSeenPage(list.peek(), seenPageOf(verdict.value, check.value!, intended.intent.value));
  });
  const onlyWithIssues = signal(false);
  const withIssues = computed(() => list.value.filter(({ issue }) => issue));
  const shown = computed(() => (onlyWithIssues.value ? withIssues : list).value);
  return {
    /** The newest first. */
    list: readOnly(list),
    withIssues,
    onlyWithIssues,
    /** Those that pass the filter. They are the ones that are copied or sent. */
    shown,
    clear(): void {
      list.value = [];
    },
    /** The pages of several sites go to the workspace that has no site. */
    async sendToUrls(): Promise<void> {
      const urls = shown.value.map(({ url }) => url).reverse();
      const origins = [...new Set(urls.map(originOf))];
      const sent = await io.sendUrls(urls);
      await io.openUrlsView(origins.length === 1 ? { origin: origins[0], sent } : { sent });
    },
  };
}
