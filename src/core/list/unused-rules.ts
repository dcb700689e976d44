import { fileFor } from '../crawl/judge';
import { matchedPath } from '../robots/path';
import { matches } from '../robots/pattern';
import { indexPatterns } from '../robots/pattern-index';
import { patternsOf } from '../robots/rule-set';
import { selectGroups } from '../robots/select-groups';
import { type Control, inSlices } from '../task';
import { hideCredentials } from '../urls/web-url';
import type { Decision, Verdicts } from './judge-list';

export type UnusedRule = Pick<Decision, 'origin' | 'line' | 'text'>;

/** The bot's rules that match no URL of the list, not even as losers. */
export async function unusedRules({ list, bot, hosts }: Verdicts, control: Control): Promise<UnusedRule[]> {
  const found: UnusedRule[] = [];
  for (const [at, { origin, indexes }] of list.hosts.entries()) {
    const { outcome } = hosts[at]!;
    const file = outcome && fileFor(outcome, bot);
    if (!file) continue;
    const { groups, dialect } = selectGroups(file, bot);
    const patterns = patternsOf(groups, dialect);
    const unused = new Set(patterns.map(({ rule }) => rule));
    const candidates = indexPatterns(patterns);
    await inSlices(indexes.length, control, (each) => {
      const path = matchedPath(list.urls[indexes[each]!]!, dialect);
      for (const some of candidates(path)) {
        for (const pattern of some) if (unused.has(pattern.rule) && matches(pattern, path)) unused.delete(pattern.rule);
      }
    });
    for (const { line, text } of unused) found.push({ origin, line, text: hideCredentials(text) });
  }
  return found;
}
