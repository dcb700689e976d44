// What the card of a listed URL shows. It reads what the workbench holds, and requests nothing.
import type { ReadonlySignal } from '@preact/signals';
import type { ListedCheck } from '../../compute/listed-check';
import type { WorkbenchCalls } from '../../compute/workbench-calls';
import type { Bot } from '../../core/bots/bot';
import { botNamed } from '../../core/bots/lookup';
import type { Intent } from '../../core/issues/intended';
import { type PageReport, pageReport } from '../../core/page/checks/page-report';
import { countOwnResources } from '../../core/page/checks/resources';
import { isIntended } from '../../core/page/checks/rule-place';
import { checkPage, finalPageOf, type PageCheck } from '../../core/page/page-check';
import { type PageRow, pageRows } from '../../core/page/page-rows';
import { mayRequest } from '../../core/urls/may-act';
import { originOf } from '../../core/urls/web-url';
import type { Files } from '../files';
import { track } from '../reactive';
import type { List } from './list';

export interface UrlCardFacts {
  report: PageReport;
  check: PageCheck;
  rows: PageRow[];
  page: ListedCheck['page'];
  isHeldBack: boolean;
}

interface Inputs {
  list: List;
  files: Files;
  bot: ReadonlySignal<Bot>;
  intent: ReadonlySignal<Intent>;
}

export function createUrlCards({ list, files, ...inputs }: Inputs, compute: WorkbenchCalls) {
  return {
    /** A computation that calls this follows the URL. It gives undefined until its host's robots.txt has come. */
    async read(url: string): Promise<UrlCardFacts | undefined> {
      track(list.judged, list.pageSummary);
      const snapshot = files.get(originOf(url))?.inUse;
      const chosenBot = inputs.bot.value;
      const intent = inputs.intent.value;
      if (!snapshot) return undefined;
      const listed = await compute.listedCheck(url);
      const page = listed?.page;
      const bot = listed ? botNamed(listed.bot) : chosenBot;
      const report = pageReport(url, snapshot, bot, page && { served: page.served }, page?.served.at ?? 0);
      const check = page?.check ?? checkPage(report);
      const issues =
        listed?.issues ?? check.issues.map((issue) => ({ ...issue, isIntended: isIntended(issue, url, intent) }));
      const rows = pageRows({ report, check, issues, ownResources: countOwnResources(finalPageOf(report)) });
      const isHeldBack = listed?.isHeldBack ?? !mayRequest(url, 'listed');
      // Which sitemap lists the URL says more here than which sitemaps robots.txt names.
      return { report, check, page, isHeldBack, rows: rows.filter(({ id }) => id !== 'sitemaps') };
    },
    explain: ({ snapshot, bot, url }: PageReport) => compute.explain(snapshot.outcome, bot.name, url),
    allBots: ({ snapshot: { outcome, redirects }, url }: PageReport, ownTokens: readonly string[]) =>
      compute.allBots({ outcome, redirects }, url, ownTokens),
  };
}
