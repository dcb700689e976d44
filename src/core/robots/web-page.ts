import { decodeRange, type RobotsFile } from './file';

export const SNIFFED_BYTES = 2048;

export const startOf = (file: RobotsFile): string => decodeRange(file.bytes, 0, SNIFFED_BYTES);

export function isWebPage(file: RobotsFile): boolean {
  const start = startOf(file);
  const hasPageTag = /^[^#\r\n]*<(!doctype html|html|body)\b/im.test(start) && !/^\s*(#|user-agent)/i.test(start);
  return hasPageTag || (file.groups.length === 0 && /^\s*<[a-z!?]/i.test(start));
}
