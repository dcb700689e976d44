import { isPrivateAddress } from './private-hosts';
import { asciiHost, parseWebUrl } from './web-url';

const HOST_FIRST =
  /^(localhost|\d+(\.\d+){3}|([\p{L}\p{M}\d_-]+\.)+(\p{L}{2,}|xn--[a-z\d-]+)|[a-z][a-z\d-]*(?=:\d))(:\d+)?([/?#]|$)/iu;
/** `prices.html` has the shape of a host name, but is none. */
const FILE_NAME =
  /^[^/]*\.(html?|php|aspx?|jsp|pdf|xml|txt|csv|xlsx?|docx?|jpe?g|png|gif|webp|svg|js|css|json|gz|cgi|cfm|ashx|axd)([/?#]|$)/i;

/**
 * Reads an address as people type it. A path belongs to `site`. A missing scheme is the site's
 * for its own host, http for a local one, and otherwise https.
 */
export function readTypedUrl(typed: string, site?: string): URL | undefined {
  const text = typed.trim();
  if (/^https?:\/\//i.test(text)) return parseWebUrl(text);
  if (text.startsWith('/')) return parseWebUrl(text, site);
  if (!HOST_FIRST.test(text) || FILE_NAME.test(text)) return undefined;
  const plain = parseWebUrl(`http://${text}`);
  const secure = parseWebUrl(`https://${text}`);
  if (!plain || secure?.origin === site) return secure;
  return plain.origin === site || isPrivateAddress(plain.href) ? plain : secure;
}

/** A site that the user names, where even a lone word such as `intranet` is a host. */
export function readTypedOrigin(typed: string): string | undefined {
  const text = typed.trim();
  return readTypedUrl(/^[a-z][\w-]*\/?$/i.test(text) ? `http://${text}` : text)?.origin;
}

/** A host name, spelt as it was typed. */
export function readTypedHost(typed: string): string | undefined {
  const text = typed.trim().replace(/^\*?\./, '');
  const origin = readTypedOrigin(text);
  if (!origin) return undefined;
  const { hostname } = new URL(origin);
  const spelling = /^(?:https?:\/\/)?([^/:?#@]*)/i.exec(text)![1]!.toLowerCase();
  return asciiHost(spelling) === hostname ? spelling : hostname;
}

/** `backup.zip` could be a host or a file. Alone, it is a host only if it starts with www or is akin to the site's. */
function isLoneFileName(text: string, site: string): boolean {
  const name = /^[^/:?#]+(?=[?#]|$)/.exec(text)?.[0];
  if (!name) return false;
  const host = `.${asciiHost(name)}`;
  const own = `.${new URL(site).hostname}`;
  return !host.startsWith('.www.') && !host.endsWith(own.replace(/^\.www\./, '.')) && !own.endsWith(host);
}

/** A URL on `site`, from a path with or without its slash, or a full address. Undefined for another site. */
export function readTypedPath(typed: string, site: string): string | undefined {
  const text = typed.trim();
  if (!text) return undefined;
  const asPath = parseWebUrl(text.startsWith('/') ? site + text : `${site}/${text}`);
  if (text.startsWith('/') || isLoneFileName(text, site)) return asPath?.href;
  const url = readTypedUrl(text, site) ?? (/^[a-z]+:\/\//i.test(text) ? undefined : asPath);
  return url?.origin === site ? url.href : undefined;
}
