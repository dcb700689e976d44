import { getOrInsertComputed } from '../../core/get-or-insert';
import { createPageDetails, type PageDetails } from '../../state/page/details';
import type { Page } from '../../state/page/page';
import { compute } from '../compute';
import { usePage } from '../model';
import { detailsIo } from './io';

const models = new WeakMap<Page, PageDetails>();

/** It is made on first use, and outlasts the tabs that show it. */
export function detailsOf(page: Page): PageDetails {
  return getOrInsertComputed(models, page, () => createPageDetails(page, detailsIo(compute)));
}

export const usePageDetails = (): PageDetails => detailsOf(usePage());
