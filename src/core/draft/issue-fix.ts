// The edit behind Fix in Draft. It is worked out on the draft as it is then, so lines are found by what they say.

import * as v from 'valibot';
import type { Bot } from '../bots/bot';
import { botNamed } from '../bots/lookup';
import { lint, unfold } from '../lint';
import { isResourceUrl } from '../page/resources';
import type { RobotsFile } from '../robots/file';
import { createMatcher } from '../robots/matcher';
import { matchedPath } from '../robots/path';
import { rulesFor } from '../robots/select-groups';
import { groupAt, lineKey } from '../robots/source-lines';
import type { Task } from '../task';
import { applyEdits, assertEditable, type Edit, replacementOf, withEdits } from './apply-edits';
import { placeRules } from './group-edits';
import { isLocked, lockedError } from './locked-lines';
import { withoutQuery } from './parameters';
import { writeRulesFromExamples } from './rules-from-examples';

const Strings = v.array(v.string());

/** `keys` are the lines' `lineKey`s. `without` are rules that a correction must not write. */
export const DraftFixSchema = v.variant('kind', [
  v.object({ kind: v.literal('allow'), bot: v.string(), urls: Strings }),
  v.object({ kind: v.literal('delete'), keys: Strings }),
  v.object({ kind: v.literal('correct'), lintId: v.string(), keys: Strings, without: v.optional(Strings) }),
  v.object({ kind: v.literal('add'), bot: v.string(), lines: Strings }),
]);

export type DraftFix = v.InferOutput<typeof DraftFixSchema>;

function deletions(file: RobotsFile, keys: readonly string[]): Edit[] {
  const rules = file.groups.flatMap((group) => group.rules).filter(({ line }) => keys.includes(lineKey(file, line)));
  if (rules.some((rule) => isLocked(file, rule))) throw lockedError(file, 'adds this rule');
  return rules.map((rule) => {
    const { rules: ofGroup } = groupAt(file, rule.line)!;
    // A group without a rule would run into the next one, and take on its rules.
    const emptiesGroup = rule === ofGroup[0] && ofGroup.every((each) => rules.includes(each));
    return replacementOf(file, rule.line, emptiesGroup ? 'Disallow:' : '');
  });
}

export type Correction = Extract<DraftFix, { kind: 'correct' }>;

/** Their corrections need a rule, or the group would run on into the next. */
const ENDING_A_GROUP = ['shared-group', 'outside-group'];

export function withoutRules(lines: string, { lintId, without = [] }: Correction): string {
  const all = lines.split('\n');
  const kept = all.filter((line) => !without.includes(line.replace(/#.*/, '').trim()));
  const lostEveryRule = kept.length === 1 && all.length > 1;
  // Unlike an empty Disallow, an empty Allow opens nothing for Yandex.
  if (lostEveryRule && ENDING_A_GROUP.includes(lintId)) kept.push('Allow:');
  return kept.join('\n');
}

type LineFix = Exclude<DraftFix, { kind: 'allow' }>;

function* editsFor(file: RobotsFile, origin: string, fix: LineFix): Task<Edit[]> {
  switch (fix.kind) {
    case 'delete':
      return deletions(file, fix.keys);
    case 'correct':
      return unfold(yield* lint({ file, origin })).flatMap(({ id, line, fix: correction }): Edit[] => {
        if (id !== fix.lintId || correction === undefined || !fix.keys.includes(lineKey(file, line))) return [];
        const text = withoutRules(correction, fix);
        // A line of whose correction nothing is left stays as it is.
        return correction && !text ? [] : [{ place: 'replacing', line, text }];
      });
    case 'add': {
      const bot = botNamed(fix.bot);
      const present = rulesFor(file, bot).map(({ text }) => text);
      const missing = fix.lines.filter((line) => !present.includes(line));
      return missing.length > 0 ? [placeRules(file, bot, missing)] : [];
    }
  }
}

/** Whether the fix copies the rules of the * group, which other fixes may change. */
export const copiesRules = (fix: DraftFix | undefined): boolean =>
  fix?.kind === 'correct' && ['drops-general-rules', 'opened-to-ai-bot', 'shared-group'].includes(fix.lintId);

/** The edits by the lines of `file`, of which other fixes have made `fixed`. Rules are copied as they are there. */
export function* editsBeside(file: RobotsFile, fixed: RobotsFile, origin: string, fix: LineFix): Task<Edit[]> {
  const edits = yield* editsFor(file, origin, fix);
  const later = copiesRules(fix) && fixed !== file ? yield* editsFor(fixed, origin, fix) : edits;
  return later.length === edits.length ? edits.map((edit, at) => ({ ...edit, text: later[at]!.text })) : edits;
}

/** A script's or style's query is its version, so it is allowed with any, or the next release would be blocked again. */
function allowingVersions(file: RobotsFile, bot: Bot, urls: string[]): RobotsFile {
  const match = createMatcher(file, bot);
  const versioned = urls.filter((url) => /^[^*$]*\?/.test(url) && isResourceUrl(url) && !match(url).allowed);
  const lines = new Set(versioned.map((url) => `Allow: ${withoutQuery(matchedPath(url))}?`));
  return lines.size > 0 ? withEdits(file, [placeRules(file, bot, [...lines])]) : file;
}

/** A made-up neighbour of each URL has to stay blocked, or one page with clicks in /admin/ would open that folder. */
function allowOnly(file: RobotsFile, bot: Bot, urls: string[]): Task<Uint8Array> {
  const match = createMatcher(file, bot);
  const neighbours = urls.map(
    (url) => new URL(`another-page${/(\.\w+)?(\?.*)?$/.exec(matchedPath(url))![0]}`, url).href,
  );
  const block = [...new Set(neighbours)].filter((url) => !urls.includes(url) && !match(url).allowed);
  return writeRulesFromExamples(allowingVersions(file, bot, urls), bot, { block, allow: urls });
}

/** Gives the file as it is where the fix has been made already. */
export function* applyFix(file: RobotsFile, origin: string, fix: DraftFix): Task<Uint8Array> {
  assertEditable(file);
  if (fix.kind === 'allow') return yield* allowOnly(file, botNamed(fix.bot), fix.urls);
  return applyEdits(file, yield* editsFor(file, origin, fix));
}

/** What Draft says once it is made. */
export const FIXES_MADE: Record<DraftFix['kind'], string> = {
  allow: 'The draft has rules that allow the URLs.',
  delete: 'The rule is deleted from the draft. That opens all that it blocked, also URLs that we do not know.',
  correct: 'The draft has the correction.',
  add: 'The draft has the new rules.',
};
