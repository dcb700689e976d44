import { packSnapshot } from '../core/crawl/packed-snapshot';
import { onOwnMessage } from '../platform/messages';
import { waitLeftFor } from '../platform/net/pacer';
import { addUserAgentRule } from '../platform/net/user-agent-rule';
import { dispatch, type Handlers } from '../platform/requests';
import { claimRequest, writeServed } from '../platform/store/tab-records';
import { updateBadgeOf } from './badges';
import { startPreview } from './previews';
import { clearCache, snapshots } from './snapshots';
import type { LoadWatching } from './watch';

export function answerViews(watching: LoadWatching): void {
  const handlers: Handlers = {
    snapshot: async (request) => packSnapshot(await snapshots.get(request)),
    watch: async (request) => (await watching()).watchRequests.watch(request),
    'key-url': async (request) => (await watching()).watchRequests['key-url'](request),
    seen: async (request) => (await watching()).watchRequests.seen(request),
    'run-due-checks': async (request) => (await watching()).watchRequests['run-due-checks'](request),
    'claim-request': async ({ tabId, url, since }) => ({
      isGranted: (await waitLeftFor(url)) === 0 && (await claimRequest(tabId, url, since)),
    }),
    async served({ tabId, served }) {
      await writeServed(tabId, served);
      await updateBadgeOf(tabId);
      return true;
    },
    preview: (request) => startPreview(request).then(() => true),
    'user-agent-rule': (request) => addUserAgentRule(request).then(() => true),
    'clear-cache': () => clearCache().then(() => true),
  };
  onOwnMessage((message) => dispatch(handlers, message));
}
