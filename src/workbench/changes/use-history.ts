import { useEffect, useRef } from 'preact/hooks';
import type { SiteEvent } from '../../core/sites/events';
import type { Version, VersionPair } from '../../core/sites/history';
import { versionsAround } from '../../core/sites/history';
import { inPrivateWindow } from '../../platform/environment';
import { askWorker } from '../../platform/messages';
import { markSeen, readSite } from '../../platform/store/watches';
import { paceFor } from '../../ui/engine/connect';
import type { Async } from '../../ui/use-async';
import { useAsync } from '../../ui/use-async';
import { engine } from '../engine/client';
import { useSiteChanges } from '../use-site-changes';

export interface SiteHistory {
  versions: Version[];
  events: SiteEvent[];
  /** The start of what was unseen when the view opened, or has come since; 0 for nothing. It outlasts being marked as seen. */
  newSince: number;
  /** From the last look to now, or else the last change. */
  pair: VersionPair;
  /** When the first change between the two was seen. */
  changedAt?: number;
  /** Set where the last news is that files take turns, or have stopped to. The pair is then two of those files. */
  switching?: SiteEvent;
}

/** A first sight of the file has nothing before it, and an outage changes no rule. */
export function isComparable(event: SiteEvent): boolean {
  return event.kind === 'alternation' || (event.kind === 'change' && event.certainty !== 'first-sight');
}

/** The two versions that show an event. Of files that take turns, the first and the last to join. */
export function versionsOf(event: SiteEvent, versions: readonly Version[]): VersionPair {
  const seenAt = (time: number | undefined): Version | undefined =>
    versions.find(({ firstSeen }) => firstSeen === time);
  if (event.kind === 'alternation') return { before: seenAt(event.files[0]), after: seenAt(event.files.at(-1)) };
  const pair = versionsAround(versions, event.at, event.at);
  return event.kind === 'change' && event.from ? { ...pair, before: seenAt(event.from) } : pair;
}

/** Undefined for a site that is not watched. With `showsNews`, all that it holds counts as seen once the tab is in front. */
export function useHistory(origin: string, showsNews: boolean): Async<SiteHistory | undefined> {
  const changes = useSiteChanges(origin);
  const newSince = useRef(0);
  const history = useAsync(
    async (signal) => {
      const site = inPrivateWindow ? undefined : await readSite(origin);
      if (!site) return undefined;
      const { watch, versions, events } = site;
      newSince.current ||= watch.unseenChangeAt;
      const changeTimes = events.filter(isComparable).map(({ at }) => at);
      const firstNew = newSince.current ? changeTimes.find((at) => at >= newSince.current) : undefined;
      // An unseen time that is no event's is a change that format 1 noted.
      const isFromFormat1 =
        newSince.current > 0 && firstNew !== undefined && !events.some(({ at }) => at === newSince.current);
      const from = isFromFormat1
        ? newSince.current
        : (firstNew ?? changeTimes.at(-1) ?? (await engine.lastChangeIn(versions, paceFor(signal))));
      const last = events.findLast(isComparable);
      // While files take turns, and as they stop, the newest version against an older one may show no difference.
      const switching = last?.kind === 'change' && !last.isSettled ? undefined : last;
      return {
        switching,
        versions,
        events,
        newSince: newSince.current,
        unseenAt: watch.unseenChangeAt,
        changedAt: from,
        pair: switching ? versionsOf(switching, versions) : from ? versionsAround(versions, from) : {},
      };
    },
    [origin, changes],
  );

  const shown = history.value;
  useEffect(() => {
    if (!shown?.unseenAt || !showsNews) return undefined;
    const upTo = Math.max(shown.unseenAt, shown.events.at(-1)?.at ?? 0);
    function markIfInFront(): void {
      if (document.visibilityState === 'visible')
        markSeen(origin, upTo)
          .then(() => askWorker('attend-to-sites', {}))
          .catch(reportError);
    }
    markIfInFront();
    document.addEventListener('visibilitychange', markIfInFront);
    return () => document.removeEventListener('visibilitychange', markIfInFront);
  }, [shown, showsNews]);
  return history;
}
