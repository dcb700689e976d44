// The copy of robots.txt that an audit keeps for its appendix.
import { fileOrEmpty } from '../compare/versions';
import { fileStatus } from '../crawl/file-status';
import type { Snapshot } from '../crawl/snapshot';
import { lineText } from '../robots/source-lines';
import { count } from '../text/format';
import { shorten } from '../text/site-text';
import { hideCredentials } from '../urls/web-url';

const LINES_KEPT = 1000;
const LONGEST_LINE = 300;

export function numberedFile(snapshot: Snapshot): string | undefined {
  if (fileStatus(snapshot) !== 'file') return undefined;
  const file = fileOrEmpty(snapshot.outcome);
  const lines = file.lineStarts
    .slice(0, LINES_KEPT)
    .map((_, at) => `${String(at + 1).padStart(4)}  ${shorten(hideCredentials(lineText(file, at + 1)), LONGEST_LINE)}`);
  const more = file.lineStarts.length - lines.length;
  return [...lines, ...(more > 0 ? [`And ${count(more, 'more line')}.`] : [])].join('\n');
}
