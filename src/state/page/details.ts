// What the popup's later tabs work out from the file in use. It loads with them, after the first paint.
import { computed } from '@preact/signals';
import type { Calls } from '../../compute/connect';
import type { popupCalls } from '../../compute/popup-calls';
import type { Outcome } from '../../core/crawl/snapshot';
import { correctionOf } from '../../core/draft/correction';
import type { DraftStore } from '../../core/draft/handover/draft';
import type { LintIssue } from '../../core/lint/lint-issue';
import { pageDocument } from '../../core/page/page-document';
import type { BotAnswerRow } from '../../core/page/user-agent-test';
import type { Control } from '../../core/task';
import { documentMarkdown } from '../../core/text/document-markdown';
import { withoutFragment } from '../../core/urls/web-url';
import { createDraftAddition } from '../draft/addition';
import type { Page } from './page';
import { createUserAgentTest, type UserAgentTestIo } from './user-agent-test';

export interface PageDetailsIo extends UserAgentTestIo {
  compute: Calls<typeof popupCalls>;
  draftStore: (origin: string) => DraftStore;
}

export type PageDetails = ReturnType<typeof createPageDetails>;

/** Its functions need the page's report. They only peek at it, since it also changes with the tab's tags and headers. */
export function createPageDetails(page: Page, io: PageDetailsIo) {
  const { compute, draftStore } = io;
  const urlToTest = computed(() => {
    if (page.mayAct.value) return `${page.origin.value}/`;
    return page.target.value && withoutFragment(page.target.value);
  });
  const userAgentTest = createUserAgentTest(urlToTest, page.bot, io);
  return {
    userAgentTest,
    /** For a ticket. It needs the file's issues. */
    markdown(): string {
      const facts = {
        report: page.verdict.peek()!,
        rows: page.rows.peek(),
        lintIssues: page.lintIssues.peek()!,
        byOwnCopy: page.site.file.peek()!.ownCopy && page.report.peek(),
        botAnswers: userAgentTest.answers.peek(),
      };
      return documentMarkdown(pageDocument(facts, Date.now()));
    },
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
