import { distance } from 'fastest-levenshtein';
import { meantAgents } from '../bots/meant-agents';
import { agentLines, FIELD_NAMES } from '../robots/write-lines';
import { meantPaths, ruleLinesFor } from './meant-paths';

/** The field that an unknown key is a typo for. */
export function intendedField(key: string): string | undefined {
  if (key.length > 16) return undefined;
  const name = Object.values(FIELD_NAMES).find(
    (each) => distance(each.toLowerCase(), key.toLowerCase()) <= (each.length > 5 ? 2 : 1),
  );
  // A word after the name, as in DisallowAI, makes a field of its own.
  const isLonger =
    name &&
    key.toLowerCase().startsWith(name.toLowerCase()) &&
    /^[a-z][A-Z]|^.(ai|AI)$/.test(key.slice(name.length - 1));
  return isLonger ? undefined : name;
}

/** Characters that pass for ASCII and that Unicode normalisation leaves alone. */
const TWINS = 'аеорсхуіѕАЕОРСХοΑ∗⁎∕⁄‐‑–—−';
const ASCII = 'aeopcxyisAEOPCXoA**//-----';

/** The text as its author saw it: without invisible characters, and with look-alikes made ASCII. */
export function asSeen(text: string): string {
  return text
    .replace(/ï»¿|(?!\t)[\p{Cf}\p{Cc}]/gu, '')
    .replace(/[\p{Zs}\uff01-\uff5e]/gu, (character) => character.normalize('NFKC'))
    .replace(/[^ -~]/gu, (character) => ASCII[TWINS.indexOf(character)] ?? character);
}

export const isAscii = (text: string): boolean => !/[^\t -~]/.test(text);

const NEXT_FIELD = '(?:user-agent|disallow|allow|sitemap|crawl-delay) ?:';

/** Finds a field inside another, as in `User-agent: * Disallow: /`. With no gap before it, as in `/wiki/Sitemap:Index`, its value must fit. */
export const RUN_ON = new RegExp(
  String.raw`(?:\s|\\r|\\n|<br ?/?>)(?=${NEXT_FIELD})|(?<=[*/$])(?=${NEXT_FIELD}(?:[\s/*]|https?:|$))`,
  'i',
);

/** A field and its value written as they were meant, so that one correction is enough. Undefined where that is unclear. */
export function correctedLine(fieldName: string, value: string, origin: string): string | undefined {
  const asWritten = `${fieldName}: ${value}`.trimEnd();
  if (RUN_ON.test(value))
    return asWritten
      .split(RUN_ON)
      .map((part) => part.trim())
      .join('\n');
  if (fieldName === FIELD_NAMES.allow || fieldName === FIELD_NAMES.disallow) {
    const meant = meantPaths(value, origin);
    return meant ? ruleLinesFor(fieldName, meant) : asWritten;
  }
  if (fieldName !== FIELD_NAMES['user-agent']) return asWritten;
  const agents = meantAgents(value);
  return agents ? agentLines(agents) : asWritten;
}
