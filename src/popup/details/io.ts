// What the later tabs' model takes. It stands apart from the popup's own I/O, so that it loads with those tabs.
import { draftStore } from '../../platform/store/drafts';
import type { PageDetailsIo } from '../../state/page/details';

export const detailsIo = (compute: PageDetailsIo['compute']): PageDetailsIo => ({
  compute,
  draftStore,
  askAsBots: async (...args) => (await import('../../platform/net/ask-as-bots')).askAsBots(...args),
});
