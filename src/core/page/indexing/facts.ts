import type { Failure } from '../../crawl/snapshot';
import type { ContentSize } from './page-content';
import type { ClientRedirect, PageResources, ResourceKind } from './page-protocol';

/** A tag that speaks to crawlers. `value` is its content or href, as written. */
export type Tag = { value: string; place: 'head' | 'body' | 'noscript' } & (
  | { kind: 'meta'; name: string }
  /** `ignoredFor` is an attribute that makes Google skip the tag. */
  | { kind: 'canonical'; ignoredFor?: string }
  | { kind: 'hreflang'; language: string }
  | { kind: 'refresh' }
);

/** An element as plain data. The live page and served HTML both become these, so one set of rules reads both. */
export interface PageElement {
  /** In lower case, as the names of its attributes are. */
  name: string;
  attributes: Partial<Record<string, string>>;
  place: Tag['place'];
}

/** Enough of a page to tell it from a login form that stands in its place. */
export interface LoginSignals {
  title: string;
  loginForm: 'none' | 'alone' | 'among-content';
}

/** The tab's page at the time of our own request, and what of it that request did not bring. */
export interface TabComparison extends LoginSignals {
  lacksHeading: boolean;
  lacksMostText: boolean;
}

/** Enough of a page's own text to tell it from an error message, and from another page. */
export interface Gist {
  heading: string;
  /** Without its menus and footers. */
  words: number;
  /** The same for two pages with one title and one text. */
  hash: number;
  hasScripts: boolean;
}

export interface Markup<Each = Tag> {
  /** What relative addresses are resolved against. */
  base: string;
  tags: Each[];
  /** Whether a limit left something unread. */
  isCut: boolean;
  /** The rest is known of raw HTML alone. */
  face?: LoginSignals;
  gist?: Gist;
  size?: ContentSize;
  /** Uncompressed, as far as it was read. */
  bytes?: number;
  /** What stands past the part that Googlebot reads. */
  pastLimit?: 'tags' | 'most-text';
  /** Its scripts, styles, icons and share image, and a sample of its other images. */
  resources?: PageResources['declared'];
  /** The URLs on its own host that it links to without a nofollow. They are never stored with it. */
  links?: string[];
}

/**
 * `added`: by a script after loading. `removed`: there while loading, and since taken out or changed.
 * `carried`: there already when in-page navigation led to this address.
 */
export type TagHistory = 'loaded' | 'added' | 'removed' | 'carried';

/** The document in a tab, as the content script found it. */
export interface RenderedPage extends Markup<Tag & { history: TagHistory }> {
  url: string;
  /** When the tab began to show this address, by loading it or by in-page navigation. */
  shownSince: number;
  isBotCheck?: boolean;
  /** Its title or heading, where that says that it is an error. */
  errorMessage?: string;
  /** The request that brought the document. Absent once in-page navigation has led to another page. */
  load?: {
    url: string;
    startedAt: number;
    /** Known even where a service worker answered. 0 where the browser does not tell. */
    status: number;
  };
}

export interface Hop {
  url: string;
  status: number;
  /** Set where a page that had loaded sent the tab on, and not the server. */
  by?: ClientRedirect;
  robotsHeaders: string[];
}

export interface PageResponse {
  status: number;
  contentType: string;
  robotsHeaders: string[];
  /** Firefox joins repeated headers with commas, which hides where a bot's prefix ends. */
  headersJoined: boolean;
  linkHeaders: string[];
  refreshHeader?: string;
  isBotCheck: boolean;
  headerBytes?: number;
}

/** One request for a page, and what it came to. */
export type Load = {
  /** Where it ended. */
  url: string;
  at: number;
  /** The URLs that redirected there, first to last. */
  hops: Hop[];
} & ({ response: PageResponse; failure?: undefined } | { response?: undefined; failure: Failure });

/** The tab's own request, with the user's cookies and through the cache. */
export type Navigation = Load & { isPost: boolean; isFromCache: boolean };

/** Our own request, as a signed-out visitor. `markup` is absent where no HTML was read. */
export type ServedPage = Load & {
  requested: string;
  markup?: Markup;
  /** Set on a server error during many requests, until a second try brings the same. */
  isUnconfirmed?: true;
  comparedWithTab?: TabComparison;
  /** What it has in common with the site's response to a made-up URL in the same run. */
  likeMissingPage?: 'same-text' | 'same-heading' | 'same-end';
  /** Our request for the other URL that the page names as canonical. */
  canonicalTarget?: ServedPage;
};

/** A tab in which a page's blocked resources cannot load. */
export interface Preview {
  url: string;
  /** The tab that shows the page whole. */
  fromTab: number;
  title: string;
  blockedKinds: ResourceKind[];
  /** How many resources load although their verdict is not known. */
  unknown: number;
  /** Unset while the tab is still blank. */
  hasArrived?: boolean;
  /** When the tab went to another URL before it was measured. Nothing is blocked from then on. */
  leftAt?: number;
  /** How it compares with the first tab, once that has been measured, or why it ended. */
  result?: string;
}

export interface Observed {
  preview?: Preview;
  page?: RenderedPage;
  navigation?: Navigation;
  served?: ServedPage;
}
