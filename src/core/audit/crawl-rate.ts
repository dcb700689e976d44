import { crawlRateOf } from '../logs/crawl-drop';
import { listSome } from '../text/format';
import { say, verbatim } from '../text/sentence';
import type { ListFacts } from './facts';
import { type AuditResult, passed } from './results';

/** A drop is among the log's issues. This pass proves no fix, since a later log may be steady at the lower rate. */
export function* crawlRate({ logs }: ListFacts): Iterable<AuditResult> {
  const steady = logs?.bots.filter((bot) => crawlRateOf(bot, logs).isSteady).map(({ name }) => name) ?? [];
  if (steady.length > 0)
    yield passed(say`Within the log, the daily hits of ${verbatim(listSome(steady))} show no lasting drop.`);
}
