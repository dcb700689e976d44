// All that the popup shows of one tab, or of a URL that is only being tested.

import { batch, computed, signal } from '@preact/signals';
import { botNamed } from '../../core/bots/lookup';
import { fileStatus } from '../../core/crawl/file-status';
import type { Outcome, Snapshot } from '../../core/crawl/snapshot';
import type { Mark } from '../../core/issues/intended';
import { pageEntry } from '../../core/issues/page-issues';
import type { FoldedIssue } from '../../core/lint/lint-issue';
import type { Surroundings } from '../../core/page/checks/check';
import { type PageReport, pageReport } from '../../core/page/checks/page-report';
import type { PageResources } from '../../core/page/indexing/page-protocol';
import { checkPage, finalPageOf, leadIssue, type PageCheck, surroundingsOf } from '../../core/page/page-check';
import { pageRows } from '../../core/page/page-rows';
import type { TabRendering } from '../../core/page/related-urls';
import { mayActAgain } from '../../core/page/requests/live-test';
import { choosingBot, isPaused, type Settings } from '../../core/settings/settings';
import type { Control } from '../../core/task';
import { readTypedPath } from '../../core/urls/typed-url';
import { parseWebUrl, withoutFragment } from '../../core/urls/web-url';
import { createFiles, type FilesIo, followHosts, followSite } from '../files';
import { createIntended, type IntendedIo } from '../intended';
import { createOwnCopies, type OwnCopiesIo } from '../own-copies';
import { errorOf, readOnly, resource, revision } from '../reactive';
import { createSettings, type SettingsIo } from '../settings';
import { createWatching, type WatchingIo } from '../watch/watching';
import { createKeyUrl } from './key-url';
import { createOpenPage, type ObservedAt, type OpenPageIo } from './open-page';
import { createScans, type ScansIo } from './scans';
import { createTranslations } from './translations';

export interface PageIo extends FilesIo, SettingsIo, OpenPageIo, ScansIo, WatchingIo, IntendedIo, OwnCopiesIo {
  savePopupTab: (tab: PopupTab) => Promise<void>;
  takeUpdateNotice: () => Promise<number | undefined>;
  urlOfTab: (tabId: number) => Promise<string | undefined>;
  readResources: (tabId: number) => Promise<PageResources | undefined>;
  lint: (outcome: Outcome, origin: string, marks: readonly Mark[], control: Control) => Promise<FoldedIssue[]>;
}

/** What was gathered before the first render. */
export interface Opening {
  /** Absent for a URL that is only being tested. */
  tabId?: number;
  /** Absent where the extension has no access to the tab. */
  address?: string;
  settings: Settings;
  snapshot?: Snapshot;
  firstLook?: ObservedAt;
  /** The one that was open last time. */
  tab?: unknown;
  /** Set for the side panel, which requests nothing but robots.txt unasked, and that of no paused site. */
  followsTabs?: boolean;
}

const NOT_RENDERED: TabRendering = { resources: [] };

/** The last one open is stored by these ids. */
const POPUP_TABS = ['page', 'why', 'bots', 'file'] as const;

export type PopupTab = (typeof POPUP_TABS)[number];

export type Page = ReturnType<typeof createPage>;

export function createPage(opening: Opening, io: PageIo) {
  const settings = createSettings(opening.settings, io);
  const botName = computed(() => settings.current.value.bot);
  const bot = computed(() => botNamed(botName.value));
  const files = createFiles(io);
  if (opening.snapshot) void files.hold(opening.snapshot);

  const tabId = signal(opening.tabId);
  const address = signal(opening.address);
  const tabChanges = revision(io.onChange, ['tab'], () => tabId.peek());
  async function readTabAgain(): Promise<void> {
    const id = tabId.peek();
    const now = id !== undefined && (await io.urlOfTab(id));
    if (now !== false && id === tabId.peek()) address.value = now;
  }
  tabChanges.subscribe((changes) => void (changes > 0 && readTabAgain()));

  const href = computed(() => parseWebUrl(address.value)?.href);
  const origin = computed(() => parseWebUrl(href.value)?.origin);
  const url = computed(() => href.value && withoutFragment(href.value));
  const unpaused = signal<string>();
  const waitsForClick = (siteOrigin: string): boolean =>
    Boolean(opening.followsTabs && tabId.value !== undefined && unpaused.value !== siteOrigin) &&
    isPaused(settings.current.value, new URL(siteOrigin).hostname);
  const isPausedHere = computed(() => origin.value !== undefined && waitsForClick(origin.value));
  const site = followSite(files, () => (isPausedHere.value ? undefined : origin.value));
  const snapshot = computed(() => site.file.value?.snapshot);
  const inUse = computed(() => site.file.value?.inUse);

  const typed = signal('');
  const isTested = computed(() => typed.value.trim() !== '' || tabId.value === undefined);
  const target = computed(() =>
    typed.value.trim() && origin.value ? readTypedPath(typed.value, origin.value) : href.value,
  );
  const place = signal<{ tab: PopupTab; line?: number }>({
    tab: POPUP_TABS.find((each) => each === opening.tab) ?? 'page',
  });
  let savedTab = place.peek().tab;
  place.subscribe(({ tab }) => {
    if (tab !== savedTab && opening.tabId !== undefined) void io.savePopupTab(tab);
    savedTab = tab;
  });

  const open = createOpenPage(
    {
      tabId,
      url,
      tabChanges,
      snapshot: () => snapshot.value,
      settings: settings.current,
      files,
      followsTabs: opening.followsTabs,
      firstLook: opening.firstLook,
    },
    io,
  );
  const observed = computed(() => (isTested.value ? undefined : open.observed.value));
  const reportBy = (file: Snapshot | undefined): PageReport | undefined =>
    file && target.value
      ? pageReport(withoutFragment(target.value), file, bot.value, observed.value, Date.now())
      : undefined;
  const verdict = computed(() => reportBy(snapshot.value));
  const report = computed(() => (inUse.value === snapshot.value ? verdict.value : reportBy(inUse.value)));

  const loading = io.nextPaint().then(() => import('./second-look'));
  const secondLook = resource(() => loading);
  const rendered = computed(() => observed.value?.page);
  const lastRendering = resource(async () => {
    const at = url.value;
    const id = tabId.peek()!;
    const isShown = rendered.value !== undefined;
    const { listResources, sizeOf } = await loading;
    const [found, content] = isShown
      ? await io.nextPaint().then(() => Promise.all([io.readResources(id), io.readContent(id)]))
      : [];
    if (!found) return undefined;
    return {
      url: at,
      resources: listResources(found),
      size: content && sizeOf(content),
      loadedWords: content?.loadedWords,
    };
  });
  const rendering = computed(() => (lastRendering.value?.url === url.value ? lastRendering.value : undefined));
  const otherHosts = followHosts(files, () => {
    const named =
      report.value?.indexing && secondLook.value?.relatedOrigins(report.value, rendering.value ?? NOT_RENDERED);
    // In the side panel, a page is served to us only on a click.
    return new Map([...(named ?? [])].filter(([other]) => observed.value!.served || !waitsForClick(other)));
  });
  const relatedUrls = computed(() => {
    if (!report.value?.indexing) return undefined;
    const snapshots = new Map(otherHosts.snapshots.value).set(origin.value!, inUse.value!);
    return secondLook.value?.judgeRelatedUrls(report.value, rendering.value ?? NOT_RENDERED, snapshots);
  });

  const intended = createIntended(io);
  // It waits for the marks, so that no issue raises an alarm and then takes it back.
  const wholeLook = computed(() => intended.marks.value && secondLook.value);
  const translations = createTranslations(url, files, io);
  const surroundings = (of: PageReport, copy: 'snapshot' | 'inUse'): Surroundings => ({
    pageAt: (other) => surroundingsOf(of).pageAt(other) ?? translations.pages.value.get(other),
    // A scan of the resources brings the files of further hosts, such as the site's CDN.
    fileAt: (other) => files.get(other)?.[copy],
    rendering: rendering.value,
  });
  function checkBy(of: PageReport | undefined, copy: 'snapshot' | 'inUse'): PageCheck | undefined {
    if (!of) return undefined;
    return wholeLook.value ? wholeLook.value.checkWholePage(of, surroundings(of, copy)) : checkPage(of);
  }
  const check = computed(() => checkBy(verdict.value, 'snapshot'));
  const hasOwnCopy = computed(() => [site.file.value, ...otherHosts.files.value].some((file) => file?.ownCopy));
  const checkInUse = computed(() => (hasOwnCopy.value ? checkBy(report.value, 'inUse') : check.value));
  const canonicalTarget = computed(() => {
    const of = report.value;
    const named = of?.indexing?.canonical.targets[0];
    if (!named) return undefined;
    return secondLook.value?.stateOfTarget({ ...surroundings(of, 'inUse'), report: of, end: of }, named);
  });

  const alternates = computed(() => {
    const of = report.value;
    return (
      (of?.indexing && secondLook.value?.judgeAlternates({ ...surroundings(of, 'inUse'), report: of, end: of })) ?? []
    );
  });

  const mayAct = computed(() => target.value !== undefined && mayActAgain(target.value, observed.value));

  // A login form in the file's place has errors, but they are not the site's.
  const toLint = computed(() => inUse.value && fileStatus(inUse.value) !== 'withheld' && inUse.value.outcome);
  const linted = resource(async (control) => {
    const outcome = toLint.value;
    const site = origin.value;
    const marks = intended.marks.value;
    if (!marks) return undefined;
    await io.nextPaint();
    return {
      outcome,
      lintIssues: outcome && outcome.kind === 'found' ? await io.lint(outcome, site!, marks, control) : [],
    };
  });
  const lintIssues = computed(() =>
    secondLook.value && linted.value?.outcome === toLint.value ? linted.value?.lintIssues : undefined,
  );
  /** What keeps the URL out of the index goes by what crawlers get, and all else by the files in use. */
  const issues = computed(() => {
    if (!hasOwnCopy.value) return check.value!.issues;
    const lead = leadIssue(check.value!);
    const others = checkInUse.value!.issues.filter(({ id }) => id !== lead?.id && pageEntry(id).sign !== 'blocked');
    return lead ? [lead, ...others] : others;
  });
  const isLooking = computed(() => {
    if (isTested.value) return false;
    const awaitsTab = !rendering.value && (open.isReading.value || lastRendering.pending.value);
    return !wholeLook.value || awaitsTab || otherHosts.fetching.isRunning.value;
  });
  const rows = computed(() => {
    const of = verdict.value;
    if (!of) return [];
    const look = wholeLook.value;
    const end = finalPageOf(of);
    return pageRows({
      report: of,
      inUse: report.value,
      check: check.value!,
      issues: issues.value.map((issue) => ({
        ...issue,
        isIntended: look?.isIntended(issue, of.url, intended.intent.value) ?? false,
      })),
      ownResources: look?.countOwnResources(end, end === of ? rendering.value : undefined),
      sitemapIssues: look?.sitemapIssues(report.value!, lintIssues.value ?? []),
      isPending: isLooking.value,
    });
  });

  return {
    settings,
    bot,
    tabId: readOnly(tabId),
    address: readOnly(address),
    origin,
    site,
    /** The text in the field for another path. */
    typed,
    /** The URL to judge, with its fragment. Undefined where what is typed is on another site. */
    target,
    isTested,
    /** `line` is the one to show in the file, in place of the deciding one. */
    place: readOnly(place),
    show(tab: PopupTab): void {
      place.value = { tab };
    },
    showLine(line: number): void {
      place.value = { tab: 'file', line };
    },
    open,
    /** By what crawlers are served. */
    verdict,
    /** By the file in use, which is the user's copy where they have brought one. */
    report,
    /** Of the verdict. Until the second look has loaded, it covers only whether the URL can be indexed. */
    check,
    relatedUrls,
    /** The state of the first other URL that the page names as canonical. */
    canonicalTarget,
    /** The page's hreflang targets, and the request for them. */
    alternates,
    translations: {
      job: translations.job,
      start: () => translations.request(alternates.value.map((each) => each.url)),
    },
    /** Undefined until the file in use has been checked. */
    lintIssues,
    sortedLintIssues: computed(() => lintIssues.value && secondLook.value?.issuesAndNotes(lintIssues.value, bot.value)),
    lintError: computed(() => errorOf(linted)),
    rows,
    scans: createScans({ tabId, url, bot, files }, io),
    /** Whether loading the URL again might do more than read it. */
    mayAct,
    /** The tab's words and links. */
    renderedSize: computed(() => rendering.value?.size),
    // Asked last, since the worker must load more code to answer.
    watching: createWatching(() => (linted.value || linted.failed.value ? origin.value : undefined), io),
    keyUrl: createKeyUrl(verdict, io.askWorker),
    intended,
    ownCopies: createOwnCopies(io),
    /** True for the first view to ask after an update that makes requests of a new kind. */
    takeUpdateNotice: () => io.nextPaint().then(io.takeUpdateNotice),
    /** Whether anything that the popup does unasked is still under way. */
    isBusy: computed(
      () =>
        [site, otherHosts, open].some(({ fetching }) => fetching.isRunning.value) ||
        open.isReading.value ||
        secondLook.pending.value ||
        lastRendering.pending.value ||
        !intended.marks.value ||
        linted.pending.value,
    ),
    error: computed(() => open.error.value ?? otherHosts.fetching.failures.value[0]?.message ?? errorOf(lastRendering)),
    /** Turns to a URL without visiting it. */
    test: (next: string) =>
      batch(() => {
        tabId.value = undefined;
        address.value = next;
        typed.value = '';
        place.value = { tab: 'page' };
      }),
    /** Turns to a tab, and keeps the view's own tab. */
    follow(id: number, next: string | undefined): void {
      if (id === tabId.peek() && next === address.peek()) return;
      batch(() => {
        tabId.value = id;
        address.value = next;
        typed.value = '';
        place.value = { tab: place.value.tab };
      });
    },
    /** Whether the side panel has come to a paused site, which it checks only on a click. */
    isPausedHere,
    checkPausedSite() {
      unpaused.value = origin.value;
    },
    chooseBot: (name: string) => settings.change(choosingBot(settings.current.value, name)),
    readTabAgain,
    refresh: (): Promise<unknown> =>
      Promise.all([site.refresh(true), otherHosts.refresh(false), !isTested.value && open.refresh()]),
  };
}
