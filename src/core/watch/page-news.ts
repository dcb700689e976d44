// What a page's answer changes in its record, and whether that is news.
import { DAY } from '../durations';
import type { PagesEvent } from './events';
import type { KeyPage, PageFault } from './key-pages';

/**
 * `blocked`: robots.txt keeps the bot from the page, so it was not requested.
 * `intended`: it still has its issue, which the user has since marked as intended.
 */
export type PageFinding = PageFault | 'sound' | 'unsure' | 'blocked' | 'intended';

const BREAKS_OF_A_PATTERN = 3;
const RECENT_MS = 7 * DAY;

const faultIn = (finding: PageFinding): PageFault | undefined => (typeof finding === 'object' ? finding : undefined);

/** An error's status may vary and still be one fault. */
const isSameFault = (a: PageFault | undefined, b: PageFault | undefined): boolean =>
  a?.kind === b?.kind && a?.host === b?.host;

/** The fault is told once more, and counts as fixed only once it has stayed away for a day. */
export function comesAndGoes({ breaks }: KeyPage): boolean {
  return breaks.length >= BREAKS_OF_A_PATTERN;
}

/** Whether the finding would change the page's state, and so must be seen twice. */
export function needsSecondTry(page: KeyPage | undefined, finding: PageFinding): boolean {
  return finding !== 'unsure' && finding !== 'blocked' && !isSameFault(page?.fault, faultIn(finding));
}

export function confirmed(first: PageFinding, second: PageFinding): PageFinding {
  return second !== 'unsure' && isSameFault(faultIn(first), faultIn(second)) ? second : 'unsure';
}

export function pageAfter(path: string, before: KeyPage | undefined, finding: PageFinding, now: number): KeyPage {
  const { isUnsure: _, ...page }: KeyPage = { path, isKnown: false, breaks: [], ...before, checkedAt: now };
  // A noindex that is left on a site when its robots.txt opens is news, so a blocked page counts as known.
  if (finding === 'blocked') return { ...page, isKnown: true, isUnsure: true };
  if (finding === 'unsure') return { ...page, isUnsure: true };
  const { fault, faultSeenAt = 0, ...sound } = { ...page, isKnown: true };
  if (finding === 'intended') return sound;
  if (finding === 'sound') return fault && comesAndGoes(page) && Math.abs(now - faultSeenAt) < DAY ? page : sound;
  const isBreak = page.isKnown && !isSameFault(fault, finding) && !(fault && comesAndGoes(page));
  const recent = page.breaks.filter((time) => now - time < RECENT_MS);
  const breaks = isBreak ? [...recent, now].slice(-BREAKS_OF_A_PATTERN) : page.breaks;
  return { ...sound, fault: finding, faultSeenAt: now, breaks };
}

/** Undefined where no page broke, and none was fixed. */
export function pageNews(
  before: readonly KeyPage[],
  after: readonly KeyPage[],
): Pick<PagesEvent, 'broken' | 'mended'> | undefined {
  const pairs = after.map((page) => ({ page, old: before.find(({ path }) => path === page.path) }));
  const broken = pairs.flatMap(({ page: { path, fault, breaks }, old }) =>
    fault && breaks.at(-1) !== old?.breaks.at(-1) ? { path, fault } : [],
  );
  const fixed = pairs.flatMap(({ page: { path, fault }, old }) =>
    old?.fault && !fault ? { path, fault: old.fault } : [],
  );
  return broken.length + fixed.length > 0 ? { broken, mended: fixed } : undefined;
}
