import type { Bot } from '../bots/bot';
import { botLabel } from '../bots/lookup';
import { citeRule } from '../crawl/verdict-wording';
import type { Rule } from '../robots/file';
import type { Task } from '../task';
import { causesByImpact } from './change-summary';
import type { Change } from './difference';
import { botsOf, caseFor } from './effect';
import type { ListedFlip, ListedPaths } from './listed-flips';
import { effectOfVersions, type Versions } from './versions';
import { describeAudience } from './wording';

const decision = (rule: Rule | undefined): string => (rule ? citeRule(rule) : 'No rule matches this URL.');

/** For export: each listed URL that flips, or an example for a cause that flips none of them. */
export function* changeRows(
  versions: Versions,
  bot: Bot,
  listed: ListedPaths | undefined,
  unit: string | undefined,
): Task<{ header: string[]; rows: string[][] }> {
  const header = ['URL', 'Change', 'Before', 'After', 'Judged for', 'Rule changes for', 'URL from'];
  if (unit) header.push(unit);
  const rows: string[][] = [];
  for (const { cause, flips } of yield* causesByImpact(yield* effectOfVersions(versions, [bot]), bot, listed)) {
    yield;
    const { change, bot: shown } = caseFor(cause, bot);
    const turn = cause.allowed ? 'Becomes allowed' : 'Becomes blocked';
    const bots = [botLabel(shown), describeAudience(botsOf([cause]))];
    function add(url: string, { before, after }: Change | ListedFlip, source: string, weight = ''): void {
      rows.push([url, turn, decision(before), decision(after), ...bots, source, ...(unit ? [weight] : [])]);
    }
    if (flips.length === 0) add(change.path, change, 'Example');
    for (const flip of flips) add(listed!.urls[flip.place]!, flip, 'Your list', String(listed!.weights?.[flip.place]));
  }
  return { header, rows };
}
