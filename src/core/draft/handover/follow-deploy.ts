// What a live file says of a draft: how much of its change is live, and whether anything else in the file is new.

import { botLabel, GOOGLEBOT } from '../../bots/lookup';
import { caseFor, effectOf, isSure } from '../../compare/effect';
import { citeRule } from '../../crawl/verdict-wording';
import { parseExactText } from '../../robots/exact-text';
import { createMatcher } from '../../robots/matcher';
import type { Task } from '../../task';
import { quote } from '../../text/sentence';
import { type Deploy, deployOf } from './deploy';
import { type DraftContent, type Handover, isLive, newHandover } from './draft';

const isWhole = ({ lines, missingLines, isReworded }: Deploy): boolean =>
  lines > 0 && (missingLines === 0 || isReworded);

function stageBy({ lines, missingLines }: Deploy, { stage, fewestMissing = lines }: Handover): Handover['stage'] {
  if (missingLines === 0) return 'shipped';
  if (missingLines === lines) return stage === 'waiting' ? stage : 'rolled-back';
  return missingLines > fewestMissing ? 'rolled-back' : 'partly-shipped';
}

/** A change of comments or order alone has no lines to look for, so only the very text tells of it. */
function deployByText({ before, after }: Handover, liveText: string): Deploy | undefined {
  const isAsBefore = isLive(before, liveText);
  if (!isAsBefore && !isLive(after, liveText)) return undefined;
  return { lines: 1, missingLines: Number(isAsBefore), missing: [], isReworded: false };
}

const MOST_TESTED = 100;

/**
 * A change's lines can all be live and still do nothing, where other lines of the live file outrank or bypass them. This
 * tests one URL for each rule that the change turns on, for Googlebot or else a bot that the rule is for.
 */
function* overruledIn(before: string, after: string, liveText: string): Task<string[]> {
  const { causes } = yield* effectOf(parseExactText(before), parseExactText(after));
  const live = parseExactText(liveText);
  const failures: string[] = [];
  for (const cause of causes.filter(isSure).slice(0, MOST_TESTED)) {
    yield;
    const { change, bot } = caseFor(cause, GOOGLEBOT);
    const { allowed, rule } = createMatcher(live, bot)(change.path);
    if (allowed === change.allowed) continue;
    const why = rule ? `by ${citeRule(rule)}` : 'whose group has no rule for it';
    failures.push(`${quote(change.path)} is ${allowed ? 'allowed' : 'blocked'} for ${botLabel(bot)}, ${why}`);
  }
  return failures;
}

function* followed(handover: Handover, liveText: string, now: number): Task<Handover> {
  const byLines = yield* deployOf(handover.before, handover.deployedAs ?? handover.after, liveText);
  if (byLines.isReworded) return yield* followed({ ...handover, deployedAs: liveText }, liveText, now);
  const deploy = byLines.lines > 0 ? byLines : deployByText(handover, liveText);
  if (!deploy) return handover;
  const stage = stageBy(deploy, handover);
  if (stage === 'waiting') return handover;
  const hasOtherLines = stage === 'shipped' && !isLive(handover.after, liveText);
  const overruled = hasOtherLines ? yield* overruledIn(handover.before, handover.after, liveText) : [];
  return {
    ...handover,
    stage,
    since: stage === handover.stage ? handover.since : now,
    missing: deploy.missing,
    overruled: overruled.length > 0 ? overruled : undefined,
    fewestMissing: Math.min(deploy.missingLines, handover.fewestMissing ?? deploy.missingLines),
  };
}

/** Undefined where the live file tells nothing new. */
export function* followDeploy(draft: DraftContent, liveText: string, now: number): Task<DraftContent | undefined> {
  const { text } = draft;
  const base = draft.base ?? (isLive(text, liveText) ? '' : liveText);
  let handover = draft.handover && (yield* followed(draft.handover, liveText, now));
  let hasNothingNew = false;

  if (base !== liveText) {
    const liveChange = yield* deployOf(base, liveText, text);
    const isBackAtBase = handover?.stage === 'rolled-back' && liveChange.lines === 0;
    hasNothingNew = isLive(text, liveText) || isBackAtBase || (liveText !== '' && isWhole(liveChange));

    // A draft can go live without being handed over. A part of it counts only where it came alone, and so not by chance.
    if (text !== handover?.after && !isLive(text, base)) {
      const own = yield* followed(newHandover(base, text, now), liveText, now);
      const isFree = !handover || handover.stage === 'shipped';
      if (own.stage === 'shipped' || (own.stage === 'partly-shipped' && hasNothingNew && isFree)) handover = own;
    }
  }

  const isNews = hasNothingNew || JSON.stringify(handover) !== JSON.stringify(draft.handover);
  return isNews ? { text, base: hasNothingNew ? liveText : draft.base, handover } : undefined;
}
