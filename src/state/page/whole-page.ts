// All that the popup's first screen does without. It is loaded once the verdict is on screen, which compiling it would delay.

import { computed } from '@preact/signals';
import { fileStatus } from '../../core/crawl/file-status';
import { pageEntry } from '../../core/issues/page-issues';
import { issuesAndNotes } from '../../core/lint/lint-issue';
import type { PageIssue, Surroundings } from '../../core/page/checks/check';
import { judgeAlternates } from '../../core/page/checks/hreflang';
import type { PageReport } from '../../core/page/checks/page-report';
import { countOwnResources } from '../../core/page/checks/resources';
import { isIntended } from '../../core/page/checks/rule-place';
import { stateOfTarget } from '../../core/page/checks/targets';
import { sizeOf } from '../../core/page/indexing/page-content';
import type { PageResources } from '../../core/page/indexing/page-protocol';
import { finalPageOf, leadIssue, surroundingsOf } from '../../core/page/page-check';
import { pageDocument } from '../../core/page/page-document';
import { pageRows } from '../../core/page/page-rows';
import { ownResourcesOf, relatedOrigins } from '../../core/page/related-urls';
import { judgeResources, listResources } from '../../core/page/resources';
import { sitemapIssues } from '../../core/page/sitemap-issues';
import { checkWholePage } from '../../core/page/whole-check';
import { documentMarkdown } from '../../core/text/document-markdown';
import { followHosts } from '../files';
import { createIntended, type Intended, type IntendedIo } from '../intended';
import { errorOf, resource } from '../reactive';
import { createWatching } from '../watch/watching';
import { createPageActions, type PageActionsIo } from './actions';
import { createLiveTest } from './live-test';
import type { Page, PageIo } from './page';
import { createScans, createTranslations, type ScansIo } from './scans';

export interface WholePageIo extends PageIo, ScansIo, IntendedIo, PageActionsIo {
  readResources: (tabId: number) => Promise<PageResources | undefined>;
  takeUpdateNotice: () => Promise<number | undefined>;
}

export type WholePage = ReturnType<typeof completePage>;

/** What the tab has loaded, and shows. */
function readRendering({ tabId, url, observed }: Page, io: WholePageIo) {
  const rendered = computed(() => observed.value?.page);
  return resource(async () => {
    const at = url.value;
    const id = tabId.peek()!;
    if (!rendered.value) return undefined;
    await io.nextPaint();
    const [found, content] = await Promise.all([io.readResources(id), io.readContent(id)]);
    const size = content && sizeOf(content);
    return found && { url: at, resources: listResources(found), size, loadedWords: content?.loadedWords };
  });
}

function lintFileInUse({ site }: Page, { marks }: Intended, io: WholePageIo) {
  const origin = computed(() => site.file.value?.inUse.origin);
  const outcome = computed(() => {
    const inUse = site.file.value?.inUse;
    // A login form in the file's place has errors, but they are not the site's.
    return inUse && fileStatus(inUse) === 'withheld' ? 'withheld' : inUse?.outcome;
  });
  const linting = resource(async (control) => {
    const file = outcome.value;
    const host = origin.value;
    if (!marks.value || !file) return undefined;
    await io.nextPaint();
    const isText = file !== 'withheld' && file.kind === 'found';
    return { file, issues: isText ? await io.compute.lint(file, host!, marks.peek()!, control) : [] };
  });
  return {
    linting,
    lintIssues: computed(() => (linting.value?.file === outcome.value ? linting.value?.issues : undefined)),
  };
}

/** Gives the same page with more in it, and with `check` and `rows` by all checks. */
export function completePage(page: Page, io: WholePageIo) {
  const { files, site, bot, origin, observed, verdict, report, isTested } = page;
  const liveTest = createLiveTest(page, io);
  const translations = createTranslations(page, io);
  const intended = createIntended(io);
  const { linting, lintIssues } = lintFileInUse(page, intended, io);
  const lastRendering = readRendering(page, io);
  const rendering = computed(() => (lastRendering.value?.url === page.url.value ? lastRendering.value : undefined));

  const otherHosts = followHosts(files, () => {
    const named = report.value?.indexing ? relatedOrigins(report.value, rendering.value) : [];
    // In the side panel, a page is served to us only on a click.
    return new Map([...named].filter(([other]) => observed.value!.served || !page.waitsForClick(other)));
  });
  const snapshots = computed(() => new Map([...otherHosts.snapshots.value, ...site.snapshots.value]));
  const hasOwnCopy = computed(() => [site.file.value, ...otherHosts.files.value].some((file) => file?.ownCopy));

  const surroundings = (of: PageReport, copy: 'snapshot' | 'inUse'): Surroundings => ({
    pageAt: (other) => surroundingsOf(of).pageAt(other) ?? translations.pages.value.get(other),
    // A scan of the resources brings the files of further hosts, such as the site's CDN.
    fileAt: (other) => files.get(other)?.[copy],
    rendering: rendering.value,
  });
  const subject = computed(() => {
    const of = report.value;
    return of?.indexing && { ...surroundings(of, 'inUse'), report: of, end: of };
  });
  const alternates = computed(() => (subject.value ? judgeAlternates(subject.value) : []));

  // It waits for the marks, so that no issue raises an alarm and then takes it back.
  const check = computed(() => {
    const of = intended.marks.value && verdict.value;
    return of ? checkWholePage(of, surroundings(of, 'snapshot')) : page.check.value;
  });
  /** What keeps the URL out of the index goes by what crawlers get, and all else by the files in use. */
  function issuesToShow(): PageIssue[] {
    if (!hasOwnCopy.value) return check.value!.issues;
    const lead = leadIssue(check.value!);
    const { issues } = checkWholePage(report.value!, surroundings(report.value!, 'inUse'));
    const others = issues.filter(({ id }) => id !== lead?.id && pageEntry(id).sign !== 'blocked');
    return lead ? [lead, ...others] : others;
  }
  const isLooking = computed(() => page.isReading.value || lastRendering.pending.value);
  const isPending = computed(
    () => !isTested.value && ((isLooking.value && !rendering.value) || otherHosts.fetching.isRunning.value),
  );
  const rows = computed(() => {
    const of = intended.marks.value && verdict.value;
    if (!of) return page.rows.value;
    const end = finalPageOf(of);
    return pageRows({
      report: of,
      inUse: report.value,
      check: check.value!,
      issues: issuesToShow().map((each) => ({ ...each, isIntended: isIntended(each, of.url, intended.intent.value) })),
      ownResources: countOwnResources(end, end === of ? rendering.value : undefined),
      sitemapIssues: sitemapIssues(report.value!, lintIssues.value ?? []),
      isPending: isPending.value,
    });
  });
  const actions = createPageActions(page, io);
  const jobs = [site.fetching, otherHosts.fetching, liveTest.job];

  return {
    ...page,
    ...actions,
    check,
    rows,
    liveTest,
    scans: createScans(page, io),
    intended,
    watching: createWatching(() => (linting.value || linting.failed.value ? origin.value : undefined), io),
    rendering,
    /** The files in use of the page's host, and of those that it names or came through. */
    snapshots,
    ownResources: computed(() =>
      judgeResources(ownResourcesOf(report.value!, rendering.value), snapshots.value, bot.value),
    ),
    /** The state of the first other URL that the page names as canonical. */
    canonicalTarget: computed(() => {
      const named = report.value?.indexing?.canonical.targets[0];
      return named ? stateOfTarget(subject.value!, named) : undefined;
    }),
    /** The page's hreflang targets, and the request for them. */
    alternates,
    translations: { job: translations.job, start: () => translations.request(alternates.value.map(({ url }) => url)) },
    /** Undefined until the file in use has been checked. */
    lintIssues,
    sortedLintIssues: computed(() => lintIssues.value && issuesAndNotes(lintIssues.value, bot.value)),
    lintError: computed(() => errorOf(linting)),
    /** For a ticket. It needs the file's issues. */
    markdown(): string {
      const facts = {
        report: verdict.value!,
        rows: rows.value,
        lintIssues: lintIssues.value!,
        alternates: alternates.value,
        byOwnCopy: site.file.value!.ownCopy && report.value,
        botAnswers: actions.userAgentTest.answers.value,
      };
      return documentMarkdown(pageDocument(facts, Date.now()));
    },
    /** It answers only the first view to ask after an update that makes requests of a new kind. */
    takeUpdateNotice: io.takeUpdateNotice,
    /** Whether anything that the popup does unasked is still under way. */
    isBusy: computed(
      () =>
        jobs.some(({ isRunning }) => isRunning.value) ||
        isLooking.value ||
        !intended.marks.value ||
        linting.pending.value,
    ),
    error: computed(() => {
      const [failure] = [...liveTest.job.failures.value, ...otherHosts.fetching.failures.value];
      return page.error.value ?? failure?.message ?? errorOf(lastRendering);
    }),
    refresh: (): Promise<unknown> =>
      Promise.all([page.refresh(), otherHosts.refresh(false), !isTested.value && liveTest.refresh()]),
  };
}
