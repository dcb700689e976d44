import { isSpace, startsWithIgnoringCase, toLower } from './ascii';
import { type Dialect, GOOGLE_PARSER } from './dialect';
import type { RobotsRecord } from './record';

const STAR = 0x2a;

function isTokenByte(byte: number): boolean {
  const lower = toLower(byte);
  return (lower >= 0x61 && lower <= 0x7a) || byte === 0x2d || byte === 0x5f;
}

/** For Google, `Googlebot/2.1` and `googlebot*` name Googlebot; `Googlebot-News` does not. */
export function namesToken(agent: RobotsRecord, token: string, dialect: Dialect = GOOGLE_PARSER): boolean {
  const { bytes, valueStart, valueEnd } = agent;
  const next = valueStart + token.length;
  if (next > valueEnd) return false;
  if (token === '*')
    return bytes[valueStart] === STAR && (next === valueEnd || (dialect.skipsStarWords && isSpace(bytes[next])));
  if (!startsWithIgnoringCase(bytes, valueStart, valueEnd, token)) return false;
  if (next === valueEnd) return true;
  return isSpace(bytes[next]) ? dialect.skipsAgentWords : dialect.skipsAgentVersion && !isTokenByte(bytes[next]!);
}

/**
 * The leading part of a name, which a token shares with every User-agent value that can name it. It serves as an index
 * key.
 */
export function stemOf(name: string): string {
  return /^(?:\*|[a-z_-]*)/i.exec(name)![0].toLowerCase();
}
