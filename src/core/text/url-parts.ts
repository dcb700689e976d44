import { revealHidden } from './site-text';

/** An origin and a first folder, such as `https://example.com/shop/`. A page directly under the root belongs to the root. */
export function topFolder(url: string): string {
  const root = url.indexOf('/', 'https://'.length) + 1;
  for (let at = root; at < url.length; at++) {
    const character = url.charCodeAt(at);
    if (character === 0x2f) return url.slice(0, at + 1);
    if (character === 0x3f) break;
  }
  return url.slice(0, root);
}

/** The names in the query, each once and as written. */
export function parametersOf(url: string): string[] {
  const start = url.indexOf('?') + 1;
  if (start === 0) return [];
  const names = url
    .slice(start)
    .split('&')
    .map((pair) => pair.split('=', 1)[0]!);
  return [...new Set(names)].filter(Boolean);
}

const ESCAPED_CHARACTER = /%[cd][\da-f]%[89ab][\da-f]|%e[\da-f](%[89ab][\da-f]){2}|%f[0-4](%[89ab][\da-f]){3}/gi;
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** With its accents decoded. What would be invisible or is not UTF-8 stays escaped, as does all of ASCII. */
export function readableUrl(url: string): string {
  if (!url.includes('%')) return url;
  return url.replace(ESCAPED_CHARACTER, (escaped) => {
    const character = decoder.decode(Uint8Array.from(escaped.slice(1).split('%'), (hex) => Number.parseInt(hex, 16)));
    return /[\ufffd\s]/.test(character) || revealHidden(character) !== character ? escaped : character;
  });
}
