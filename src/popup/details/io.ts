// What the later tabs' model takes. It stands apart from the popup's own I/O, so that it loads with those tabs.
import { draftStore } from '../../platform/store/drafts';
import type { PageDetailsIo } from '../../state/page/details';

export const detailsIo = (compute: PageDetailsIo['compute']): PageDetailsIo => ({
  compute,
  draftStore,
  async testUserAgents(...test) {
    const { testUserAgents } = await import('../../platform/net/test-user-agents');
    const { readMarkup } = await import('../../core/page/indexing/read-html');
    return testUserAgents(async (...page) => readMarkup(...page), ...test);
  },
});
