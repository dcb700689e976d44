// Request rules for one tab. The browser keeps them while the worker is stopped.
import { declarativeNetRequest } from 'webextension-polyfill';
import { PREVIEW_FILTER_LIMIT } from '../../core/input-limits';
import type { UrlFilter } from '../../core/page/preview-plan';

/** Above the ids of the rules for our own requests, with room for each preview. */
const FIRST_ID = 2_100_000_000;
const ID_BLOCKS = 40_000;

/** A rule that names no type of resource holds for all but the page itself. */
export function blockInTab(tabId: number, filters: readonly UrlFilter[]): Promise<void> {
  const firstId = FIRST_ID + PREVIEW_FILTER_LIMIT * Math.floor(Math.random() * ID_BLOCKS);
  return declarativeNetRequest.updateSessionRules({
    addRules: filters.map(({ filter, allows, priority }, at) => ({
      id: firstId + at,
      priority,
      action: { type: allows ? 'allow' : 'block' },
      condition: { urlFilter: filter, isUrlFilterCaseSensitive: true, tabIds: [tabId] },
    })),
  });
}

export async function unblockInTab(tabId: number): Promise<void> {
  const rules = await declarativeNetRequest.getSessionRules();
  const removeRuleIds = rules.filter(({ condition }) => condition.tabIds?.includes(tabId)).map(({ id }) => id);
  await declarativeNetRequest.updateSessionRules({ removeRuleIds });
}
