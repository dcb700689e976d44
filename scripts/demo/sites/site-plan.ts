/** Gives the origin of a host, such as `www.fernhill`, on the server that is running. */
export type OriginOf = (host: string) => string;

export interface PagePlan {
  path: string;
  title: string;
  /** In Search Console, over three months. */
  clicks: number;
}

/** A healthy site, as data. */
export interface SitePlan {
  title: string;
  name: string;
  /** By language. The first is the main host. */
  hosts: Record<string, string>;
  robots(origin: string): string;
  /** The home page, then the key page, then the rest. By language, in the same order for each. */
  pages: Record<string, PagePlan[]>;
  /** A page that the healthy file blocks on purpose, and that the others link to. */
  blockedPath: string;
  /** The script that the pages need. */
  script: string;
  style: string;
  sitemap: string;
  /** Where `sitemap` is an index, the one that lists the pages. */
  childSitemap?: string;
  loginPath: string;
  /** A script that no page needs, blocked by the file of its own host. Without a host, it is the site's own. */
  tracker?: { host?: string; path: string };
  /** Where the pages are an empty shell, the URL from which the script fills them. */
  data?: string;
  headers?: Record<string, string>;
  isBehindLogin?: boolean;
}
