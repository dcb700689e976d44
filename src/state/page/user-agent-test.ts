// Requests a page with bots' user agents. It runs only on a click, and nothing else goes by its answers.
import { computed, type ReadonlySignal, signal } from '@preact/signals';
import type { Bot } from '../../core/bots/bot';
import { botsToTestAs } from '../../core/bots/sent-user-agents';
import type { BotAnswers } from '../../core/page/user-agent-test';
import type { Control } from '../../core/task';
import { createJob } from '../job';

export interface UserAgentTestIo {
  testUserAgents: (url: string, bots: readonly Bot[], control: Control) => Promise<BotAnswers>;
}

export type UserAgentTest = ReturnType<typeof createUserAgentTest>;

export function createUserAgentTest(
  url: ReadonlySignal<string | undefined>,
  bot: ReadonlySignal<Bot>,
  io: UserAgentTestIo,
) {
  const bots = computed(() => botsToTestAs(bot.value));
  const job = createJob();
  const last = signal<BotAnswers>();
  url.subscribe(job.cancel);
  return {
    bots,
    job,
    start: () =>
      job.start(async ({ step }) => {
        last.value = await io.testUserAgents(url.value!, bots.value, step('Testing'));
      }),
    answers: computed(() => (last.value?.browser.page.requested === url.value ? last.value : undefined)),
  };
}
