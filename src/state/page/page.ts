// What the popup's first screen shows of one tab, or of a URL that is only being tested. `completePage` adds the rest.

import { batch, computed, signal } from '@preact/signals';
import { botNamed } from '../../core/bots/lookup';
import type { Snapshot } from '../../core/crawl/snapshot';
import { type PageReport, pageReport } from '../../core/page/checks/page-report';
import type { Observed, ServedPage } from '../../core/page/indexing/facts';
import { withServed } from '../../core/page/indexing/visit';
import { checkPage } from '../../core/page/page-check';
import { pageRows } from '../../core/page/page-rows';
import { choosingBot } from '../../core/settings/own-tokens';
import { isPaused, type Settings } from '../../core/settings/settings';
import { readTypedPath } from '../../core/urls/typed-url';
import { parseWebUrl, withoutFragment } from '../../core/urls/web-url';
import { createFiles, type FilesIo, followSite } from '../files';
import { createOwnCopies, type OwnCopiesIo } from '../own-copies';
import { errorOf, readOnly, resource, revision, track } from '../reactive';
import { createSettings, type SettingsIo } from '../settings';
import { createWatching, type WatchingIo } from '../watch/watching';

export interface PageIo extends FilesIo, SettingsIo, WatchingIo, OwnCopiesIo {
  /** What can wait does so until the verdict is on screen. */
  nextPaint: () => Promise<void>;
  observePage: (tabId: number, url: string) => Promise<Observed>;
  urlOfTab: (tabId: number) => Promise<string | undefined>;
  savePopupTab: (tab: PopupTab) => Promise<void>;
}

interface Look {
  tabId: number;
  url: string;
  observed: Observed;
}

/** What was gathered before the first render. */
export interface Opening {
  /** Absent for a URL that is only being tested. */
  tabId?: number;
  /** Absent where the extension has no access to the tab. */
  address?: string;
  settings: Settings;
  snapshot?: Snapshot;
  firstLook?: Look;
  /** The one that was open last time. */
  tab?: unknown;
  /** Set for the side panel, which requests nothing but robots.txt unasked, and that of no paused site. */
  followsTabs?: boolean;
}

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

  const lastLook = resource(async (): Promise<Look | undefined> => {
    track(tabChanges);
    const id = tabId.value;
    const at = url.value;
    if (id === undefined || !at) return undefined;
    await io.nextPaint();
    return { tabId: id, url: at, observed: await io.observePage(id, at) };
  });
  const inTab = computed(() => {
    const look = lastLook.value ?? opening.firstLook;
    return look && look.tabId === tabId.value && look.url === url.value ? look.observed : undefined;
  });
  const served = signal<ServedPage>();
  const observed = computed(() =>
    inTab.value && !isTested.value ? withServed(url.value!, inTab.value, served.value) : undefined,
  );

  const reportBy = (file: Snapshot | undefined): PageReport | undefined =>
    file && target.value
      ? pageReport(withoutFragment(target.value), file, bot.value, observed.value, Date.now())
      : undefined;
  const verdict = computed(() => reportBy(snapshot.value));
  const report = computed(() => (inUse.value === snapshot.value ? verdict.value : reportBy(inUse.value)));
  const check = computed(() => verdict.value && checkPage(verdict.value));
  const rows = computed(() => {
    if (!verdict.value) return [];
    const facts = { report: verdict.value, inUse: report.value, check: check.value!, issues: check.value!.issues };
    return pageRows({ ...facts, isPending: !isTested.value });
  });

  function turnTo(id: number | undefined, next: string | undefined, tab: PopupTab): void {
    batch(() => {
      tabId.value = id;
      address.value = next;
      typed.value = '';
      place.value = { tab };
    });
  }

  return {
    settings,
    bot,
    chooseBot: (name: string) => settings.change(choosingBot(settings.current.value, name)),
    files,
    site,
    ownCopies: createOwnCopies(io),
    // It is given no site yet, since the worker must load more code to answer.
    watching: createWatching(() => undefined, io),
    followsTabs: opening.followsTabs,
    tabId: readOnly(tabId),
    address: readOnly(address),
    readTabAgain,
    origin,
    /** The tab's own, without its fragment. */
    url,
    /** The text in the field for another path. */
    typed,
    /** The URL to judge, with its fragment. Undefined where what is typed is on another site. */
    target,
    isTested,
    /** Turns to a URL without visiting it. */
    test: (next: string) => turnTo(undefined, next, 'page'),
    /** Turns to a tab, and keeps the view's own tab. */
    follow(id: number, next: string | undefined): void {
      if (id !== tabId.peek() || next !== address.peek()) turnTo(id, next, place.peek().tab);
    },
    /** Whether the side panel checks a site only on a click, since it is paused. */
    waitsForClick,
    isPausedHere,
    checkPausedSite(): void {
      unpaused.value = origin.value;
    },
    /** `line` is the one to show in the file, in place of the deciding one. */
    place: readOnly(place),
    show(tab: PopupTab): void {
      place.value = { tab };
    },
    showLine(line: number): void {
      place.value = { tab: 'file', line };
    },
    /** The page as the tab holds it. */
    inTab,
    /** As the live test got it. */
    served,
    /** Both, unless another URL is being tested. */
    observed,
    /** By what crawlers are served. */
    verdict,
    /** By the file in use, which is the user's copy where they have brought one. */
    report,
    /** Of the verdict. Here it covers only whether the URL can be indexed. */
    check,
    rows,
    isReading: lastLook.pending,
    error: computed(() => errorOf(lastLook)),
    refresh: (): Promise<unknown> => site.refresh(true),
  };
}
