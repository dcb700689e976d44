// The product runs these as tasks that can be paused. Tests and benchmarks run the same tasks to their end.
import { GOOGLE } from '../../src/core/bots/dialects';
import { botNamed } from '../../src/core/bots/lookup';
import { effectOf } from '../../src/core/compare/effect';
import { applyEdits } from '../../src/core/draft/apply-edits';
import { findFlip } from '../../src/core/draft/flip-edit';
import { writeRulesFromExamples } from '../../src/core/draft/rules-from-examples';
import { planTidying } from '../../src/core/draft/tidy';
import { formatProblem } from '../../src/core/explain/not-plain-text';
import { lint } from '../../src/core/lint';
import { atOnce } from '../../src/core/task';
import { ORIGIN } from './support';

/** Lets a test give just `{ tokens }` for a bot, which then reads as Google does. */
const asBot = (given) => ({ ...botNamed(given.tokens[0] ?? '*'), ...given, dialect: { ...GOOGLE, ...given.dialect } });

/** What Compare finds for one bot: a change for each rule that causes any. */
export function differenceOf(before, after, bot) {
  const { complete, causes } = atOnce(effectOf(before, after, { bots: [asBot(bot)] }));
  const own = causes.flatMap(({ cases }) => cases).filter(({ audience }) => audience.bots.length > 0);
  return { complete, changes: own.map(({ change }) => change) };
}

export const flipEdit = (file, bot, url) =>
  atOnce(findFlip(file, asBot(bot), url.startsWith('/') ? ORIGIN + url : url));

/** Tidy refuses a file that is cut or is not plain text, so such a file stays as it is. */
export const tidyRobots = (file, origin = ORIGIN) =>
  file.truncated || formatProblem(file) ? applyEdits(file, []) : atOnce(planTidying(file, origin)).edited;

export const lintRobots = (file, origin, contentType) => atOnce(lint({ file, origin, contentType }));

export const rulesFromExamples = (file, bot, marked) => atOnce(writeRulesFromExamples(file, asBot(bot), marked));
