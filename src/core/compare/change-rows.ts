import type { Bot } from '../bots/bot';
import { botLabel } from '../bots/lookup';
import { citeRule } from '../crawl/verdict-wording';
import type { Rule } from '../robots/record';
import type { Task } from '../task';
import { causesByImpact } from './change-summary';
import type { ListedFlip, ListedPaths } from './listed-flips';
import { botsOf, caseFor } from './summary';
import type { Versions } from './versions';
import { effectOfVersions } from './versions';
import { describeAudience } from './wording';

const decision = (rule: Rule | undefined): string => (rule ? citeRule(rule) : 'No rule matches this URL.');

/** For export: each listed URL that flips, or an example for a cause that flips none of them. */
export function* changeRows(
  versions: Versions,
  bot: Bot,
  listed: ListedPaths | undefined,
  unit: string | undefined,
): Task<{ header: string[]; rows: string[][] }> {
  const rows: string[][] = [];
  for (const { cause, flips } of yield* causesByImpact(yield* effectOfVersions(versions, [bot]), bot, listed)) {
    yield;
    const { change, bot: shown } = caseFor(cause, bot);
    const audience = describeAudience(botsOf([cause]));
    const add = (
      url: string,
      { before, after }: Pick<ListedFlip, 'before' | 'after'>,
      source: string,
      weight = '',
    ): number =>
      rows.push([
        url,
        cause.allowed ? 'Becomes allowed' : 'Becomes blocked',
        decision(before),
        decision(after),
        botLabel(shown),
        audience,
        source,
        ...(unit ? [weight] : []),
      ]);
    if (flips.length === 0) add(change.path, change, 'Example');
    for (const flip of flips) add(listed!.urls[flip.place]!, flip, 'Your list', String(listed!.weights?.[flip.place]));
  }
  const header = [
    'URL',
    'Change',
    'Before',
    'After',
    'Judged for',
    'Rule changes for',
    'URL from',
    ...(unit ? [unit] : []),
  ];
  return { header, rows };
}
