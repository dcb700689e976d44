// A CDN puts its lines in front of whatever is uploaded. So they are judged with the rest, and never edited.
import { authorshipOf } from '../builders/authorship';
import { editableText, exactText, parseExactText } from '../robots/exact-text';
import type { Group, RobotsFile } from '../robots/file';
import type { Edit } from './apply-edits';

export const lastLockedLine = (file: RobotsFile): number => authorshipOf(file).cdn?.lastLine ?? 0;

export const isLocked = (file: RobotsFile, { line }: { line: number }): boolean => line <= lastLockedLine(file);

export function unlockedGroups(file: RobotsFile, groups: readonly Group[] = file.groups): Group[] {
  return groups.filter(({ agents }) => !isLocked(file, agents[0]!));
}

export function touchesLocked(file: RobotsFile, { place, line }: Edit): boolean {
  return isLocked(file, { line: place === 'after' ? line + 1 : line });
}

/** `what` reads after the CDN's name: "blocks GPTBot". */
export function lockedError(file: RobotsFile, what: string): Error {
  const { name, where } = authorshipOf(file).cdn!.builder;
  return new Error(`${name} ${what}, and puts its lines back after any upload. Change that ${where}.`);
}

/** The CDN's lines at the top of a text, without the last line end. It is empty where there are none. */
export function lockedTextOf(text: string): string {
  const file = parseExactText(text);
  const last = lastLockedLine(file);
  return last > 0 ? exactText(file.bytes.subarray(0, file.lineStarts[last])).trimEnd() : '';
}

export function startsWithLines(text: string, lines: string): boolean {
  return text.startsWith(lines) && /^[ \t]*([\r\n]|$)/.test(text.slice(lines.length));
}

/** What the origin is to serve. A file that was saved at another time may bring other lines of the CDN's. */
export function withoutLocked(text: string, locked: string): string {
  if (!locked) return text;
  const own = startsWithLines(text, locked) ? locked : lockedTextOf(text);
  return own ? text.slice(own.length).trimStart() : text;
}

/** What visitors would get, if the origin served the text. */
export function withLocked(text: string, locked: string): string {
  if (!locked || startsWithLines(editableText(text), editableText(locked))) return text;
  return `${locked}\n\n${withoutLocked(text, locked).replace(/^\ufeff/, '')}`;
}

/** The owner's part of a file as it is served. */
export const ownTextOf = (text: string): string => withoutLocked(text, lockedTextOf(text));
