import { readTypedUrl } from '../../urls/typed-url';
import { isPlainPath, originOf, withoutFragment } from '../../urls/web-url';
import { isBareAddress } from './ip-addresses';

/** Spaces, quotes, brackets and invisible marks that copying leaves around a URL. */
export function unwrap(cell: string): string {
  const text = cell.trim();
  if (/^[\w/]/.test(text) && /[\w/]$/.test(text)) return text;
  const visible = text.replace(/^\p{Cf}{1,8}|\p{Cf}{1,8}$/gu, '').trim();
  return /^(".*"|'.*'|<.*>|“.*”)$/s.test(visible) ? visible.slice(1, -1).trim() : visible;
}

const SEVERAL = /\n|\s(https?:\/\/|\/\w)/;
/** A column that is named after a site, such as `shop.example/: URL` or `shop.example/ Landing Page`. */
const HEADING = /\/:\s|^(https?:\/\/)?[^\s/]+\/\s+\S|:\s+(url|address|page|path)s?$/i;

/** A label and a number, such as `status:200`, have the shape of a host and its port. A date may follow, but no path. */
const LABELLED = /^[a-z][\w-]*:\d+(?!\d|\/(?!\w+\/\d{2,4}(?:[:T\s]|$)))/i;
/** What a log writes after a request's path: its version, a user agent or a time. */
const LOG_FIELD = /\sHTTP\/\d|Mozilla\/\d\.\d \(|[\s,;|]\[?\d\d\/\w{3}\/\d{4}:\d\d:|\s\[?\d{4}-\d\d-\d\d[T ]\d\d:/;

function isLogText(text: string, site: string | undefined): boolean {
  if (LABELLED.test(text))
    return !/^localhost:/i.test(text) && !site?.includes(`//${text.split(':', 1)[0]!.toLowerCase()}:`);
  const [, ...laterWords] = text.split(/\s+["[]?/);
  return LOG_FIELD.test(text) || laterWords.some(isBareAddress);
}

/** Search Console writes line breaks inside a quoted URL. A browser drops them, and so do we, unless a second URL follows. */
function withoutBreaks(text: string, site: string | undefined): string {
  if (!text.includes('\n')) return text;
  const [first = '', ...rest] = text.split(/\s*\n\s*/);
  const startsAnother = (line: string): boolean =>
    readTypedUrl(line, site) !== undefined && (line[0] !== '/' || first[0] === '/');
  return rest.some(startsAnother) || rest.filter((line) => line[0] === '/').length > 1 ? text : first + rest.join('');
}

/** The address as a crawler knows it, so without a fragment. */
export function urlInCell(cell: string, site: string | undefined): string | undefined {
  const text = withoutBreaks(cell, site);
  if (text.includes('\ufffd') || SEVERAL.test(text) || HEADING.test(text) || isBareAddress(text)) return undefined;
  const url = readTypedUrl(text, site);
  return url && !isLogText(text, site) ? withoutFragment(url.href) : undefined;
}

/** `urlInCell` for many cells. Most need no parsing, which would take longer than all else that is done to them. */
export function urlReader(site: string | undefined): (cell: string) => string | undefined {
  let prefix = '\0';
  return (cell) => {
    if (cell.startsWith(prefix) && isPlainPath(cell, prefix.length - 1)) return cell;
    if (site && cell[1] !== '/' && isPlainPath(cell)) return site + cell;
    const url = urlInCell(unwrap(cell), site);
    if (url) prefix = `${originOf(url)}/`;
    return url;
  };
}

export const NOT_URL_CAUSES = {
  empty: 'No URL in this row’s URL column',
  encoding: 'Its accents could not be read. Choose the file’s encoding',
  several: 'More than one URL. Give each its own row',
  address: 'An IP address alone, which may be a visitor’s. To test it as a site, write http:// before it',
  'no-site': 'A path needs a site. Enter one above',
  'no-slash': 'Not a URL. A path starts with a slash',
  'above-header': 'Above the header, so taken for a title',
  log: 'Part of a log, not a URL',
  other: 'Not a URL',
} as const;

export type NotUrlCause = keyof typeof NOT_URL_CAUSES;

export function whyNotUrl(text: string, site: string | undefined): NotUrlCause {
  if (!text) return 'empty';
  if (text.includes('\ufffd')) return 'encoding';
  if (isLogText(text, site) && !isBareAddress(text)) return 'log';
  if (SEVERAL.test(withoutBreaks(text, site))) return 'several';
  if (isBareAddress(text)) return 'address';
  if (text.startsWith('/') && !site) return 'no-site';
  return /^[\w-]+[/.][\w/.-]*$/.test(text) ? 'no-slash' : 'other';
}
