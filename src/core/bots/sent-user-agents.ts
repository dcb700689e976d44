// The User-Agent headers with which we ask as a bot. Firewalls go by the name in them, and not by the version.
import type { Bot } from './bot';
import { ANY_BOT, botNamed, isControlToken } from './lookup';

const WEBKIT = 'Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko';
const CHROME = 'Chrome/140.0.0.0';

const USER_AGENTS = new Map([
  [
    'Googlebot',
    `Mozilla/5.0 (Linux; Android 6.0.1; Nexus 5X Build/MMB29P) AppleWebKit/537.36 (KHTML, like Gecko) ${CHROME} Mobile Safari/537.36 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)`,
  ],
  ['Bingbot', `${WEBKIT}; compatible; bingbot/2.0; +http://www.bing.com/bingbot.htm) ${CHROME} Safari/537.36`],
  ['GPTBot', `${WEBKIT}); compatible; GPTBot/1.3; +https://openai.com/gptbot`],
  ['OAI-SearchBot', `${WEBKIT}); compatible; OAI-SearchBot/1.3; +https://openai.com/searchbot`],
  ['ChatGPT-User', `${WEBKIT}); compatible; ChatGPT-User/1.0; +https://openai.com/bot`],
  ['ClaudeBot', `${WEBKIT}; compatible; ClaudeBot/1.0; +claudebot@anthropic.com)`],
  ['PerplexityBot', `${WEBKIT}; compatible; PerplexityBot/1.0; +https://perplexity.ai/perplexitybot)`],
]);

/** The bots that people ask about. */
export const WELL_KNOWN_BOTS: readonly Bot[] = [...USER_AGENTS.keys(), 'Google-Extended'].map(botNamed);

export function userAgentOf({ name }: Bot): string {
  return USER_AGENTS.get(name) ?? `Mozilla/5.0 (compatible; ${name}/1.0)`;
}

/** The well-known bots and the chosen one, which comes first. A control token and `*` make no requests. */
export function botsToTestAs(chosen: Bot): Bot[] {
  return [chosen, ...WELL_KNOWN_BOTS.filter(({ name }) => name !== chosen.name)].filter(
    (bot) => bot !== ANY_BOT && !isControlToken(bot),
  );
}
