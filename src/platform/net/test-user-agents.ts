import type { Bot } from '../../core/bots/bot';
import { userAgentOf } from '../../core/bots/sent-user-agents';
import type { Markup } from '../../core/page/indexing/facts';
import { stopError } from '../../core/page/requests/page-requests';
import type { AgentAnswer, BotAnswers } from '../../core/page/user-agent-test';
import { type Control, checkpoint } from '../../core/task';
import { originOf, robotsUrl } from '../../core/urls/web-url';
import { downloadPage } from './download-page';
import { snapshotFrom } from './fetch-robots';
import { guardedFetch } from './guarded-fetch';
import { waitForHost } from './pacer';

type ReadMarkup = (html: Uint8Array, contentType: string, url: string) => Promise<Markup>;

/**
 * Requests a page that the user chose, and its robots.txt, as this browser and then as each bot. One agent asks at a
 * time, so as not to set off a rate limit. Nothing is cached or recorded.
 */
export async function testUserAgents(
  readMarkup: ReadMarkup,
  url: string,
  bots: readonly Bot[],
  control: Control,
): Promise<BotAnswers> {
  const origin = originOf(url);
  let done = 0;
  async function askAs(headers: Record<string, string>): Promise<AgentAnswer> {
    await checkpoint(control, done++, bots.length + 1);
    const stop = await waitForHost(url, control.signal);
    if (stop) throw stopError(url, stop);
    const [{ served, html }, robots] = await Promise.all([
      downloadPage(url, origin, control.signal, { headers }),
      snapshotFrom(origin, (inTime) =>
        guardedFetch(robotsUrl(origin), origin, AbortSignal.any([inTime, control.signal]), 'file', { headers }),
      ),
    ]);
    control.signal.throwIfAborted();
    const markup = html && (await readMarkup(html, served.response!.contentType, served.url));
    return { page: { ...served, markup }, robots };
  }
  const answers: BotAnswers = { browser: await askAs({}), bots: [] };
  for (const bot of bots) answers.bots.push({ bot, ...(await askAs({ 'user-agent': userAgentOf(bot) })) });
  return answers;
}
