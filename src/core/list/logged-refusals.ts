// Our own request cannot show what a firewall does to a bot, but the bot's hits in the log can.

import { getOrInsertComputed } from '../get-or-insert';
import { type HitKind, hitsBy, hitsIn, isRobotsUrl } from '../import/logs/log';
import type { Host } from '../import/rows/url-list';
import { answerClass } from '../logs/error-runs';
import { unknown } from '../page/checks/check';
import type { StoredCheck } from '../page/stored-check';
import { count, listSome } from '../text/format';
import { say, verbatim } from '../text/sentence';
import { type HitReader, hitReader, type Listing, logsIn, type Part } from './listing';

/** A few may be an imitator's. */
const FEWEST_REFUSALS = 10;

/** Set where all of the bot's last hits on some URLs were refused. */
function refusalOn(urls: readonly number[], eachHitOn: HitReader): string | undefined {
  const byKind = new Map<HitKind, number>();
  for (const index of urls) eachHitOn(index, (kind, hits) => byKind.set(kind, (byKind.get(kind) ?? 0) + hits));
  const all = [...byKind].map(([{ day, status }, hits]) => ({ day, status, hits }));
  const lastServed = all.reduce(
    (last, { day, status }) => (answerClass(status) === 'refused' ? last : Math.max(last, day)),
    -1,
  );
  const refused = all.filter(({ day }) => day > lastServed);
  if (hitsIn(refused) < FEWEST_REFUSALS) return undefined;
  const statuses = listSome(hitsBy(refused, ({ status }) => status).map(([status]) => status));
  return `was refused with ${statuses} on its last ${count(hitsIn(refused), 'hit')}`;
}

const byHost = new WeakMap<Part[], Map<string, string | undefined>>();

/** Makes a page's result unknown where the log shows the bot refused on that page, or on its whole host. */
export function withLoggedRefusals(listing: Listing, bot: string): (check: StoredCheck) => StoredCheck {
  const { list, parts } = listing;
  if (logsIn(parts).length === 0) return (check) => check;
  const eachHitOn = hitReader(listing, bot);
  const known = getOrInsertComputed(byHost, parts, () => new Map());
  const pagesOf = ({ indexes }: Host): number[] => indexes.filter((index) => !isRobotsUrl(list.urls[index]!));
  return (check) => {
    const index = list.indexOfUrl(check.served.requested);
    if (index === undefined || check.indexability === 'non-indexable') return check;
    const host = list.hostAt(index);
    const onHost = getOrInsertComputed(known, `${bot} ${host.origin}`, () => refusalOn(pagesOf(host), eachHitOn));
    const refusal = onHost ?? refusalOn([index], eachHitOn);
    if (!refusal) return check;
    const reason = say`in the log, ${verbatim(bot)} ${refusal} on this ${onHost ? 'host' : 'page'}`;
    const others = check.unknowns.filter(({ aspect }) => aspect !== 'status');
    const passes = check.passes.filter(({ aspect }) => aspect !== 'status' && aspect !== 'indexing');
    const unknowns = [unknown('status', reason), ...others];
    return { ...check, indexability: 'unknown', reason, passes, unknowns, isRefusedInLog: true };
  };
}
