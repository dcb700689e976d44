// What an event keeps of a change: a projection of its `ChangeSummary`, and what it did to the key URLs.
import { MAJOR_BOTS } from '../bots/lookup';
import { type ChangeSummary, summariseChange } from '../compare/change-summary';
import { majorBotsKeptOut } from '../compare/versions';
import type { Outcome } from '../crawl/snapshot';
import type { Task } from '../task';
import type { StoredChange } from './events';
import { countFailing, judgeKeyUrls, type KeyUrl } from './key-urls';

/** A list of bad bots can name thousands. */
const NAMES_KEPT = 200;

type KeyUrlChange = Pick<StoredChange, 'keyUrls' | 'mended'>;
type RuleChange = Omit<StoredChange, keyof KeyUrlChange>;

const majorAmong = (names: readonly string[]): string[] =>
  MAJOR_BOTS.map(({ name }) => name).filter((name) => names.includes(name));

function project(summary: ChangeSummary): RuleChange {
  const { complete, total, nowBlocked, nowAllowed, closedTo, openedTo, freedFor, statements } = summary;
  const hasProvedFlip = nowBlocked.bots.length + nowAllowed.bots.length > 0;
  // An event has one certainty, so bots whose URLs only may flip are named only if no flip is proved.
  const named = hasProvedFlip ? 'bots' : 'perhaps';
  const closed = new Set(closedTo);
  const isWholeSite = nowBlocked.bots.length > 0 && nowBlocked.bots.every((name) => closed.has(name));
  return {
    ...(freedFor.length > 0 && { freedFor }),
    ...(isWholeSite && { isWholeSite }),
    closedTo: majorAmong(closedTo),
    openedTo: majorAmong(openedTo),
    blockedFor: nowBlocked[named].slice(0, NAMES_KEPT),
    allowedFor: nowAllowed[named].slice(0, NAMES_KEPT),
    statements: [...new Set(statements.map(({ kind }) => kind))],
    certainty: hasProvedFlip || (complete && total === 0) ? 'proved' : 'unproved',
  };
}

/** A first file has nothing to be compared with, so all that can be said is whom it keeps out. */
const firstSight = (outcome: Outcome): RuleChange => ({
  closedTo: majorBotsKeptOut(outcome),
  openedTo: [],
  blockedFor: [],
  allowedFor: [],
  statements: [],
  certainty: 'first-sight',
});

function keyUrlChange(before: Outcome | undefined, after: Outcome, keyUrls: readonly KeyUrl[]): KeyUrlChange {
  const earlier = judgeKeyUrls(keyUrls, before);
  const judged = judgeKeyUrls(keyUrls, after);
  const broken = judged.filter(({ failures }, at) =>
    failures.some(({ bot }) => !earlier[at]!.failures.some((old) => old.bot === bot)),
  );
  const fixed = judged.filter(({ result }, at) => result === 'holds' && earlier[at]!.result === 'fails').length;
  const left = judged.filter(({ result }) => result === 'fails').length;
  return { keyUrls: countFailing(broken), ...(fixed > 0 && { mended: { keyUrls: fixed, left } }) };
}

/** Undefined where the new file is proved to mean the same as the last. */
export function* storedChange(
  before: Outcome | undefined,
  after: Outcome,
  keyUrls: readonly KeyUrl[],
): Task<StoredChange | undefined> {
  if (!before) return { ...firstSight(after), ...keyUrlChange(before, after, keyUrls) };
  const summary = yield* summariseChange({ before, after }, { causeLimit: 0 });
  if (summary.complete && summary.total === 0 && summary.statements.length === 0) return undefined;
  return { ...project(summary), ...keyUrlChange(before, after, keyUrls) };
}
