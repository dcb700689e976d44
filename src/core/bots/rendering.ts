import type { Bot } from './bot';

/** Each says so in its help pages. A bot with no operator is taken for a conventional search engine. */
const RENDERING_OPERATORS = ['Google', 'Microsoft', 'Apple', 'Yandex', ''];

/** Whether a bot is known to run a page's scripts. The AI operators' crawlers are widely reported not to. */
export function runsScripts({ operator }: Bot): boolean {
  return RENDERING_OPERATORS.includes(operator);
}
