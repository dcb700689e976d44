const IPV4 = String.raw`\d{1,3}(?:\.\d{1,3}){3}`;
/** Eight groups, or fewer with `::`, so that a time of day is none. */
const IPV6 = String.raw`(?:(?:[\da-f]{1,4}:){6}(?:${IPV4}|[\da-f]{1,4}:[\da-f]{1,4})|(?=:{0,2}[\da-f])(?:[\da-f]{1,4}(?::[\da-f]{1,4}){0,6})?::(?:[\da-f]{1,4}:){0,6}(?:${IPV4}|[\da-f]{1,4})?)`;
/** With a port, or the length of a network's prefix. */
const ADDRESS = String.raw`(?:${IPV4}|${IPV6}|\[${IPV6}\])(?::\d{1,5}|/\d{1,3})?`;
const BARE = new RegExp(String.raw`^${ADDRESS}(?:$|[\s,;|#])`, 'i');

const SAMPLE_CHARACTERS = 100_000;
const SHARE_OF_LINES = 0.2;

/**
 * Whether a cell is, or starts with, an address without a scheme or path. Proxies forward several in one cell. Such an
 * address is a visitor's far more often than a site's.
 */
export const isBareAddress = (cell: string): boolean => BARE.test(cell);

/** Where each address starts and ends, except inside a URL or a path. `delimiter` is what ends an unquoted one. */
export function* addressesIn(text: string, delimiter = ''): Generator<[start: number, end: number]> {
  const url = String.raw`"(?:https?:)?/[^"\s]*|/[^"\s${delimiter}]*`;
  for (const match of text.matchAll(new RegExp(String.raw`${url}|(?<![\w.])(${ADDRESS})(?![\w/]|[.:]\w)`, 'gi')))
    if (match[1]) yield [match.index, match.index + match[0].length];
}

/** Whether addresses run down a text, as they do in a log of any format. */
export function holdsAddresses(text: string): boolean {
  const lines = text
    .slice(0, SAMPLE_CHARACTERS)
    .split(/[\r\n]+/)
    .filter(Boolean);
  const withAddress = lines.filter((line) => !addressesIn(line, ',;|').next().done);
  return withAddress.length > 0 && withAddress.length >= lines.length * SHARE_OF_LINES;
}
