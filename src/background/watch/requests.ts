import { withKeyUrls } from '../../core/watch/key-urls';
import type { Watch } from '../../core/watch/records';
import { chosenByUser } from '../../platform/messages';
import type { Handlers } from '../../platform/requests';
import { changeKeyUrls } from '../../platform/store/checks';
import { countVersions, listWatches, startWatching, stopWatching } from '../../platform/store/watches';
import { snapshots } from '../snapshots';
import { updateMark } from './alerts';
import { startDueChecks } from './checks';
import { isSilence } from './file-round';
import { recordFetch, reviewFile } from './record-file';
import { changeSite } from './steps';

/** The site's history starts from the file that the user is looking at. */
async function watchSite(origin: string): Promise<void> {
  const snapshot = await snapshots.get(chosenByUser(origin));
  if ((await startWatching([origin])) > 0 && !isSilence(snapshot.outcome)) await recordFetch(snapshot);
}

export const watchRequests: Pick<Handlers, 'watch' | 'key-url' | 'seen' | 'run-due-checks'> = {
  async watch({ origin, turn }) {
    if (turn === 'on') await watchSite(origin);
    // The count is taken now, since the view that asks may have been open for days.
    if (turn === 'off-and-delete' || (turn === 'off' && (await countVersions(origin)) <= 1)) await stopWatching(origin);
    if (turn) startDueChecks();
    const [watches, versions] = await Promise.all([listWatches(), countVersions(origin)]);
    const unseen = watches.filter(({ unseenChangeAt }) => unseenChangeAt > 0);
    const isHere = (watch: Watch): boolean => watch.origin === origin;
    return {
      isWatched: watches.some(isHere),
      hasUnseenChange: unseen.some(isHere),
      versions,
      watchedSites: watches.length,
      unseenSites: unseen.length,
    };
  },
  async 'key-url'({ origin, path, bot, mustBe }) {
    await watchSite(origin);
    await changeKeyUrls(origin, [], (urls) => withKeyUrls(urls, [{ path, mustBe, bots: [bot] }]));
    startDueChecks();
    return true;
  },
  async seen({ origin, upTo }) {
    await changeSite(origin, ({ issues }) => ({
      issues: {
        ...issues,
        seenAt: Date.now(),
        changes: { ...issues.changes, knownUpTo: Math.max(issues.changes.knownUpTo, upTo) },
      },
      unseenChangeAt: 0,
    }));
    await Promise.all([reviewFile(origin), updateMark()]);
    startDueChecks();
    return true;
  },
  async 'run-due-checks'() {
    startDueChecks();
    await updateMark();
    return true;
  },
};
