import type { Bot } from '../core/bots/bot';
import type { Snapshot } from '../core/crawl/snapshot';

/** What Draft and Changes are both told of the site. */
export interface SiteProps {
  snapshot: Snapshot;
  bot: Bot;
  ownTokens: readonly string[];
  /** The origins of the loaded list, if there is one. */
  listedOrigins?: ReadonlyMap<string, string>;
  /** What that list is weighed by. */
  unit?: string;
}
