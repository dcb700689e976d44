import type { RobotsRecord } from '../robots/file';
import { hideCredentials, hostOf, parseWebUrl, robotsUrl } from '../urls/web-url';

export interface SitemapLink {
  line: number;
  /** As written, less any credentials. */
  text: string;
  /** The addresses that it evidently means; only http(s) ones. */
  urls: string[];
  /** The first of them. */
  url: string | undefined;
  /** Why crawlers may not take it as written. */
  flaw?: 'relative' | 'garbled' | 'several';
}

const WRAPPED = /^["'“”‘’`<[(]+|["'“”‘’`>\])]{1,3}[,;]?$|[,;]$/g;
/** `http:/host`, `https//host`, `htps://host`, `https://https://host`, `: https://host`. */
const DAMAGED_SCHEME = /^[:\s]*(?:h?t+p+(s?)(?:[:;]\s*[/\\]*|[/\\]{2,})\s*)+/i;
const REMARK = /(?<=\S)\s+(?:\/\/|--|\()\s?\w.*/;
/** What a template prints when the variable for the site's address is not set. */
const EMPTY_VARIABLE = /^(?:https?:\/\/)?(?:undefined|null)(?=\/)/;
const NEXT_ADDRESS =
  /(?:[,;|]\s*|(?<!\s)\s+)(?:and\s+)?(?=["'“<]?(?:https?:|www\.|\/\w))|[,;]\s+(?=\S+\.(?:xml|txt|gz)\b)/i;

function meantAddress(text: string, origin: string): string | undefined {
  const bare = text
    .replace(REMARK, '')
    .replace(EMPTY_VARIABLE, '')
    .replace(WRAPPED, '')
    .replace(DAMAGED_SCHEME, (_, secure) => `http${secure.toLowerCase()}://`);
  // A template whose host was left empty, or is not parted from the path.
  const [, path] = /^https?:\/\/([^/]+\.(?:xml|gz|txt))$/i.exec(bare) ?? [];
  if (path) return parseWebUrl(path.replace(hostOf(origin), ''), robotsUrl(origin))?.href;
  // "www.example.com/sitemap.xml" lacks its scheme; it is not a path.
  const lacksScheme = /^([\w-]+\.)+[a-z]{2,}(:\d+)?\/|^localhost[:/]/i.test(bare);
  return bare ? parseWebUrl(lacksScheme ? `//${bare}` : bare, robotsUrl(origin))?.href : undefined;
}

export function sitemapLink({ line, value }: RobotsRecord, origin: string): SitemapLink {
  const parts = value.split(NEXT_ADDRESS).filter((part) => /\w[./]|\/\w/.test(part));
  const urls = (parts.length > 1 ? parts : [value]).flatMap((part) => meantAddress(part, origin) ?? []);
  const [url] = urls;
  const isAsWritten = /^https?:\/\/[^/\\]/i.test(value) && parseWebUrl(value)?.href === url;
  const hasScheme = DAMAGED_SCHEME.test(value.replace(WRAPPED, ''));
  const flaw = !url || isAsWritten ? undefined : urls.length > 1 ? 'several' : hasScheme ? 'garbled' : 'relative';
  return { line, text: hideCredentials(value), urls, url, flaw };
}
