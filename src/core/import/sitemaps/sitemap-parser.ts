import { decodeXML } from 'entities/decode';
import { Parser } from 'htmlparser2';
import { SitemapError, type SitemapIssueKind } from './sitemap-issues';

export type SitemapKind = 'index' | 'urlset' | 'feed' | 'text';

/** Takes a sitemap's text piece by piece. Both methods throw a SitemapError for a file that cannot be read on. */
export interface SitemapParser {
  write(text: string): void;
  end(): void;
}

export interface SitemapListener {
  onKind(kind: SitemapKind): void;
  onAddress(text: string): void;
  onAlternate(text: string, language: string): void;
  onImage(text: string): void;
  onEntryEnd(): void;
  onIssue(kind: SitemapIssueKind, example?: string): void;
}

interface Format {
  kind: SitemapKind;
  entry: string;
  address: string;
  lastmod?: string;
  /** The entry of the protocol's other kind of file. Feeds have none. */
  misplaced?: string;
}

/** By root element: which element, inside which, holds an address. */
const FORMATS = new Map<string, Format>([
  ['urlset', { kind: 'urlset', entry: 'url', address: 'loc', misplaced: 'sitemap' }],
  ['sitemapindex', { kind: 'index', entry: 'sitemap', address: 'loc', misplaced: 'url' }],
  ['rss', { kind: 'feed', entry: 'item', address: 'link' }],
  ['feed', { kind: 'feed', entry: 'entry', address: 'link' }],
]);

const NAMESPACE = 'http://www.sitemaps.org/schemas/sitemap/0.9';
const DEPTH_LIMIT = 200;
const LONGEST_TAG_NAME = 100;
const RAW_AMPERSAND = /&(?!(amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);)/;

const PROTOCOL_TAG = /(^|:)(urlset|sitemapindex|url|sitemap|loc|lastmod|changefreq|priority)$/;
const W3C_TIME = String.raw`T([01]\d|2[0-3]):[0-5]\d(:[0-5]\d(\.\d+)?)?(Z|[+-]([01]\d|2[0-3]):[0-5]\d)`;
const W3C_DATE = new RegExp(String.raw`^\d{4}(-(0[1-9]|1[0-2])(-(0[1-9]|[12]\d|3[01])(${W3C_TIME})?)?)?$`);

function isW3cDate(text: string): boolean {
  const day = Number(text.slice(8, 10));
  // A day that its month lacks rolls over into the next.
  return W3C_DATE.test(text) && (day <= 28 || new Date(text.slice(0, 10)).getUTCDate() === day);
}

type Attributes = Record<string, string | undefined>;

/** The format, with the root's prefix on its names. Extensions such as image:loc have another, which tells them apart. */
function formatOf(root: string, attributes: Attributes, { onKind, onIssue }: SitemapListener): Format {
  const prefix = root.slice(0, root.indexOf(':') + 1);
  const format = FORMATS.get(root.slice(prefix.length));
  if (!format)
    throw new SitemapError(/^(html|head|body|div|p|meta|title|h1|br|script)$/.test(root) ? 'web-page' : 'other-xml');
  const { kind, entry, address, misplaced } = format;
  const namespace = attributes[prefix ? `xmlns:${prefix.slice(0, -1)}` : 'xmlns'];
  if (misplaced && namespace !== NAMESPACE) onIssue(namespace ? 'wrong-namespace' : 'no-namespace', namespace);
  onKind(kind);
  return {
    kind,
    entry: prefix + entry,
    address: prefix + address,
    lastmod: misplaced && `${prefix}lastmod`,
    misplaced: misplaced && prefix + misplaced,
  };
}

function xmlParser(listener: SitemapListener): SitemapParser {
  const { onAddress, onAlternate, onIssue } = listener;
  const open: string[] = [];
  let format: Format | undefined;
  /** Since the last tag, with its entities still escaped. */
  let text = '';
  /** The library gives names in lower case, so their spelling is looked up in the text that it is working on. */
  let piece = '';
  let pieceStart = 0;
  let capitals = '';
  let inAddress = false;
  let inCdata = false;
  let hasAddress = false;
  let isClosed = false;
  let isMalformed = false;

  function decoded(raw: string): string {
    if (!raw.includes('&')) return raw;
    if (RAW_AMPERSAND.test(raw)) onIssue('raw-ampersand', raw.trim());
    return decodeXML(raw);
  }

  function openInEntry(name: string, { href, rel = 'alternate', hreflang }: Attributes): void {
    if (name === format!.address && href === undefined) inAddress = true;
    else if (href === undefined || rel !== 'alternate') return;
    else if (name === format!.address) onAddress(decoded(href));
    else if (hreflang && /(^|:)link$/.test(name)) onAlternate(decoded(href), hreflang);
  }

  const xml = new Parser(
    {
      onprocessinginstruction(name) {
        if (name === '?xml' && !format && xml.startIndex > 0) onIssue('text-before-xml');
      },
      onopentagname(name) {
        const end = xml.endIndex - pieceStart;
        const written = piece.slice(end - name.length, end);
        if (written !== name && written.toLowerCase() === name && PROTOCOL_TAG.test(name)) capitals = written;
      },
      onopentag(name, attributes) {
        format ??= formatOf(name, attributes, listener);
        if (capitals && format.misplaced) onIssue('upper-case-tag', `<${capitals}>`);
        capitals = '';
        if (!inAddress) text = '';
        if (name === format.entry) hasAddress = false;
        else if (open.at(-1) === format.entry) openInEntry(name, attributes);
        else if (open.length === 1 && name === format.misplaced)
          onIssue(format.kind === 'index' ? 'url-in-index' : 'sitemap-in-urlset');
        else if (open.length === 1 && format.misplaced && name === format.address) onIssue('loose-address');
        isClosed = false;
        if (open.push(name) > DEPTH_LIMIT) throw new SitemapError('too-deep');
      },
      oncdatastart() {
        inCdata = true;
      },
      oncdataend() {
        inCdata = false;
      },
      ontext(more) {
        text += inCdata ? more.replaceAll('&', '&amp;') : more;
      },
      onclosetag(name, isImplied) {
        open.pop();
        if (open.length === 0) isClosed = true;
        if (inAddress && name !== format!.address) return;
        const content = decoded(text);
        text = '';
        if (inAddress && content.trim()) {
          hasAddress = true;
          // The library closes an unfinished element by itself, and half an address is no address.
          if (isImplied) isMalformed = true;
          else onAddress(content);
        }
        inAddress = false;
        if (name === format?.lastmod && open.at(-1) === format.entry && !isW3cDate(content.trim()))
          onIssue('bad-lastmod', content.trim());
        if (name.endsWith(':loc') && open.at(-1)?.endsWith(':image')) listener.onImage(content);
        if (name === format?.entry && format.misplaced && !hasAddress) onIssue('no-address');
        if (name === format?.entry) listener.onEntryEnd();
      },
    },
    { xmlMode: true, lowerCaseTags: true, decodeEntities: false },
  );

  return {
    write(more) {
      // A tag may have begun in the piece before.
      const kept = piece.slice(-LONGEST_TAG_NAME);
      pieceStart += piece.length - kept.length;
      piece = kept + more;
      xml.write(more);
    },
    end() {
      if (!isClosed) throw new SitemapError(format ? 'cut-off' : 'empty');
      if (isMalformed) throw new SitemapError('unclosed-address');
    },
  };
}

function textParser({ onKind, onAddress }: SitemapListener): SitemapParser {
  let unfinished = '';
  onKind('text');
  return {
    write(text) {
      const lines = text.split(/[\r\n]/);
      lines[0] = unfinished + lines[0];
      unfinished = lines.pop()!;
      for (const line of lines) if (line.trim()) onAddress(line);
    },
    end() {
      if (unfinished.trim()) onAddress(unfinished);
    },
  };
}

/** The parser for a file that starts with this text, which must not be blank. */
export function parserFor(start: string, listener: SitemapListener): SitemapParser {
  if (start.includes('\0')) throw new SitemapError('not-utf8');
  if (/^\s*<!doctype html/i.test(start)) throw new SitemapError('web-page');
  return start.trimStart().startsWith('<') ? xmlParser(listener) : textParser(listener);
}
