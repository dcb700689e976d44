import type { Bot } from '../bots/bot';
import { editEffectOf } from '../compare/comparison';
import { effectOf } from '../compare/effect';
import type { ListedPaths } from '../compare/listed-flips';
import type { EditEffect } from '../compare/summary';
import type { Fault } from '../lint/finding';
import type { RobotsFile } from '../robots/file';
import { parseRobots } from '../robots/parse';
import type { Task } from '../task';
import type { Edit } from './apply-edits';
import { applyEdits } from './apply-edits';

export function correctionOf({ line, fix }: Pick<Fault, 'line' | 'fix'>): Edit {
  return { place: 'replacing', line, text: fix! };
}

export function* effectOfEdits(
  file: RobotsFile,
  edits: readonly Edit[],
  preferred: Bot,
  listed?: ListedPaths,
): Task<EditEffect> {
  const effect = yield* effectOf(file, parseRobots(applyEdits(file, edits)));
  return yield* editEffectOf(effect, preferred, listed);
}
