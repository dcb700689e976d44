import type { Bot } from '../bots/bot';
import type { Crawl } from './judge';
import type { Uncertainty } from './uncertainty';

const AGENT_TEXT = 'holds more than a bot’s name, and not every crawler accepts that';

const DISPUTES: Partial<Record<Uncertainty['point'], string>> = {
  readsTypos: 'is misspelt or lacks its colon. Google reads it, and the standard skips it',
  skipsAgentVersion: AGENT_TEXT,
  skipsAgentWords: AGENT_TEXT,
  skipsStarWords: 'has text after its *. Google accepts that, and the standard does not',
  runEnder: 'stands between User-agent lines. It ends the group for Bing, and not by the standard',
  indexOpensFolder: 'allows an index page, which for Google also allows its folder',
  decodesEscapes: 'matches only if escapes such as %7E are decoded. The standard decodes them, and Google does not',
  'query-signs':
    'matches only if : and / in a query equal %3A and %2F. By the standard they do, and for Google they do not',
  escapesPipe: 'depends on whether the | in this URL is sent as it is, or as %7C',
};

/** Undefined for a verdict that is in no doubt. */
export function describeUncertainty({ state, uncertainty }: Crawl, bot: Bot): string | undefined {
  if (!uncertainty) return undefined;
  const { point, line } = uncertainty;
  const opposite = `May be ${state === 'allowed' ? 'blocked' : 'allowed'} instead:`;
  const silent = `${bot.operator || 'The bot’s operator'} does not say`;
  switch (point) {
    case 'status-429':
      return `${opposite} Google takes a 429 as a server error, and stops. ${silent} what it does.`;
    case 'unread-rest':
      return `${opposite} we read the first 500 KiB of the file, as Google does. ${silent} how much it reads.`;
    case 'largestFile':
      return `${opposite} the file is so near 500 KB that ${bot.dialect.name} may ignore all of it.`;
    case 'fallback':
      return `${opposite} it may follow the group on line ${line}. ${silent} which search bot’s rules it takes.`;
    default:
      return `${opposite} line ${line} ${DISPUTES[point]}. ${silent} which way it goes.`;
  }
}
