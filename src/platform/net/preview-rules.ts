// Request rules for one tab. The browser keeps them while the worker is stopped.
import { type DeclarativeNetRequest, declarativeNetRequest } from 'webextension-polyfill';
import { PREVIEW_FILTER_LIMIT } from '../../core/input-limits';
import type { UrlFilter } from '../../core/page/preview-plan';

/** Above the ids of the rules for our own requests, with room for each preview. */
const FIRST_ID = 2_100_000_000;
const ID_BLOCKS = 40_000;

type RequestRule = Omit<DeclarativeNetRequest.Rule, 'id'>;

/** A rule that names no type of resource holds for all but the page itself. */
export function blockInTab(tabId: number, filters: readonly UrlFilter[]): Promise<void> {
  const rules = filters.map(
    ({ filter, allows, priority }): RequestRule => ({
      priority,
      action: { type: allows ? 'allow' : 'block' },
      condition: { urlFilter: filter, isUrlFilterCaseSensitive: true, tabIds: [tabId] },
    }),
  );
  const firstId = FIRST_ID + PREVIEW_FILTER_LIMIT * Math.floor(Math.random() * ID_BLOCKS);
  return declarativeNetRequest.updateSessionRules({
    addRules: rules.map((rule, at) => ({ ...rule, id: firstId + at })),
  });
}

export async function unblockInTab(tabId: number): Promise<void> {
  const rules = await declarativeNetRequest.getSessionRules();
  const removeRuleIds = rules.filter(({ condition }) => condition.tabIds?.includes(tabId)).map(({ id }) => id);
  await declarativeNetRequest.updateSessionRules({ removeRuleIds });
}
