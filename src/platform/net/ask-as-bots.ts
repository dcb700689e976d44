import type { Bot } from '../../core/bots/bot';
import { userAgentOf } from '../../core/bots/sent-user-agents';
import { stopError } from '../../core/page/requests/page-requests';
import type { AgentAnswer, BotAnswers } from '../../core/page/user-agent-test';
import { type Control, checkpoint } from '../../core/task';
import { originOf, robotsUrl } from '../../core/urls/web-url';
import { fetchPage } from './fetch-page';
import { snapshotFrom } from './fetch-robots';
import { guardedFetch } from './guarded-fetch';
import { waitForHost } from './pacer';

/**
 * Requests a page that the user chose, and its robots.txt, as this browser and then as each bot. One agent asks at a
 * time, so as not to set off a rate limit. Nothing is cached or recorded.
 */
export async function askAsBots(url: string, bots: readonly Bot[], control: Control): Promise<BotAnswers> {
  const origin = originOf(url);
  let done = 0;
  async function askAs(headers: Record<string, string>): Promise<AgentAnswer> {
    await checkpoint(control, done++, bots.length + 1);
    const stop = await waitForHost(url, control.signal);
    if (stop) throw stopError(url, stop);
    const [{ served }, robots] = await Promise.all([
      fetchPage(url, origin, control.signal, { headers }),
      snapshotFrom(origin, (inTime) =>
        guardedFetch(robotsUrl(origin), origin, AbortSignal.any([inTime, control.signal]), 'file', { headers }),
      ),
    ]);
    control.signal.throwIfAborted();
    return { page: served, robots };
  }
  const answers: BotAnswers = { browser: await askAs({}), bots: [] };
  for (const bot of bots) answers.bots.push({ bot, ...(await askAs({ 'user-agent': userAgentOf(bot) })) });
  return answers;
}
