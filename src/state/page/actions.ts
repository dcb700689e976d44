// What the popup's later tabs and its menu do with the URL in view.
import { computed, type ReadonlySignal, signal } from '@preact/signals';
import type { Calls } from '../../compute/connect';
import type { fileCalls } from '../../compute/file-calls';
import type { Bot } from '../../core/bots/bot';
import { botsToTestAs } from '../../core/bots/sent-user-agents';
import type { Outcome } from '../../core/crawl/snapshot';
import { correctionOf } from '../../core/draft/correction';
import type { DraftStore } from '../../core/draft/handover/draft';
import type { LintIssue } from '../../core/lint/lint-issue';
import { mayActAgain } from '../../core/page/requests/live-test';
import type { BotAnswerRow, BotAnswers } from '../../core/page/user-agent-test';
import { matchedPath } from '../../core/robots/path';
import type { Control } from '../../core/task';
import { withoutFragment } from '../../core/urls/web-url';
import type { AskWorker, RequestOf } from '../../platform/requests';
import { createDraftAddition } from '../draft/addition';
import { createJob } from '../job';
import type { Page } from './page';

export interface PageActionsIo {
  compute: Calls<typeof fileCalls>;
  askWorker: AskWorker;
  draftStore: (origin: string) => DraftStore;
  testUserAgents: (url: string, bots: readonly Bot[], control: Control) => Promise<BotAnswers>;
}

/** It runs only on a click, and nothing else goes by its answers. */
function createUserAgentTest({ target, origin, bot }: Page, mayAct: ReadonlySignal<boolean>, io: PageActionsIo) {
  const url = computed(() => (mayAct.value ? `${origin.value}/` : target.value && withoutFragment(target.value)));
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

/** Makes the URL a key URL of its watched site, which must keep its present verdict. */
function createKeyUrl({ verdict }: Page, { askWorker }: PageActionsIo) {
  const job = createJob();
  const keyUrl = computed((): RequestOf<'key-url'> | undefined => {
    if (!verdict.value) return undefined;
    const { url, bot, snapshot, crawl } = verdict.value;
    if (crawl.state !== 'allowed' && crawl.state !== 'blocked') return undefined;
    return { origin: snapshot.origin, path: matchedPath(url), bot: bot.name, mustBe: crawl.state };
  });
  const added = signal('');
  return {
    /** Undefined where there is no verdict to keep. */
    mustBe: computed(() => keyUrl.value?.mustBe),
    job,
    isAdded: computed(() => added.value === JSON.stringify(keyUrl.value)),
    add: () =>
      job.start(async () => {
        const request = keyUrl.value!;
        await askWorker('key-url', request);
        added.value = JSON.stringify(request);
      }),
  };
}

/** Its functions need the page's report. They only peek at it, since it also changes with the tab's tags and headers. */
export function createPageActions(page: Page, io: PageActionsIo) {
  const { compute, draftStore } = io;
  const mayAct = computed(() => page.target.value !== undefined && mayActAgain(page.target.value, page.observed.value));
  return {
    /** Whether loading the URL again might do more than read it. */
    mayAct,
    userAgentTest: createUserAgentTest(page, mayAct, io),
    keyUrl: createKeyUrl(page, io),
    explain() {
      const { snapshot, bot } = page.report.peek()!;
      return compute.explain(snapshot.outcome, bot.name, page.target.peek()!);
    },
    /** An edit that would turn the URL's verdict round. */
    findFlip(control: Control) {
      const { snapshot, bot, url } = page.report.peek()!;
      return compute.findFlip(snapshot.outcome, bot.name, url, control);
    },
    allBots() {
      const { snapshot, url } = page.report.peek()!;
      const { outcome, redirects } = snapshot;
      return compute.allBots({ outcome, redirects }, url, page.settings.current.peek().ownTokens);
    },
    effectOfFix(issue: LintIssue, control: Control) {
      const { snapshot, bot } = page.report.peek()!;
      return compute.effectOfEdits(snapshot.outcome, [correctionOf(issue)], bot.name, control);
    },
    /** How the robots.txt that a bot was served differs from the usual one. */
    compareBotsFile: (usual: Outcome, { bot, robots }: BotAnswerRow, control: Control) =>
      compute.compareFiles({ before: usual, after: robots.outcome }, bot.name, control),
    /** Each edit that is offered has its own, so that it can be undone alone. */
    newDraftAddition: () =>
      createDraftAddition({ store: draftStore(page.report.peek()!.snapshot.origin), mergeInto: compute.mergeInto }),
  };
}
