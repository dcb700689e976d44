// What a site's changes come to when taken together, so that its row speaks of now and not of a past event.
import { GOOGLEBOT } from '../bots/lookup';
import { blockingRules, fileOrEmpty } from '../compare/versions';
import type { Intent } from '../issues/intended';
import { lineKey } from '../robots/line-key';
import type { Task } from '../task';
import { hideCredentials } from '../urls/web-url';
import { lostFile, versionsOf } from './event-versions';
import type { ChangeEvent, StoredChange } from './events';
import { goodVersions } from './history';
import { type ListDigest, listedImpact } from './listed-impact';
import type { SiteRecords } from './record-fetch';
import { storedChange } from './stored-change';

export interface NetChange {
  /** Undefined where there were no changes, or they undo each other. */
  change?: StoredChange;
  isUndone?: boolean;
  /** Googlebot's Disallow rules that went with a file that is lost. */
  lostRules?: { count: number; first: string };
}

function lostRulesOf({ versions, events }: SiteRecords): NetChange['lostRules'] {
  const lost = lostFile(versions, events);
  const rules = lost ? blockingRules(fileOrEmpty(lost.before.outcome), GOOGLEBOT) : [];
  return rules[0] && { count: rules.length, first: hideCredentials(rules[0].text) };
}

/** `changes` are the site's last ones, oldest first. The key URLs and the list are today's. */
export function* netChange(
  site: SiteRecords,
  changes: readonly ChangeEvent[],
  digest: ListDigest | undefined,
  intent: Intent,
): Task<NetChange> {
  const [first] = changes;
  const lostRules = lostRulesOf(site);
  if (!first) return { lostRules };
  const before = first.certainty === 'first-sight' ? undefined : versionsOf(first, site.versions).before?.outcome;
  const after = goodVersions(site.versions).at(-1)?.outcome;
  // The version before the first change may have been pushed out of the history.
  if (!after || (!before && first.certainty !== 'first-sight')) return { lostRules, change: changes.at(-1) };
  // A single change need not be compared again. Its failing key URLs are zeroed, since the row counts today's.
  const change =
    changes.length === 1
      ? { ...first, keyUrls: { blocked: 0, allowed: 0 }, mended: first.mended && { ...first.mended, left: 0 } }
      : yield* storedChange(before, after, site.keyUrls ?? []);
  const isIntended = (line: number): boolean =>
    intent.ofRule(first.origin, lineKey(fileOrEmpty(after), line)) !== undefined;
  const impact =
    change && !change.isUndo && before && digest
      ? yield* listedImpact({ before, after }, digest, isIntended)
      : undefined;
  return { lostRules, isUndone: !change, change: change && { ...change, harm: impact } };
}
