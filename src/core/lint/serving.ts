import { firstUnreadLine } from '../explain/not-plain-text';
import { SIZE_LIMIT } from '../robots/crawler-limits';
import { formatNumber } from '../text/format';
import { cite, say } from '../text/sentence';
import { error, type LintIssue, type Subject, warning } from './lint-issue';

export function* sizeLimit({ file }: Subject): Iterable<LintIssue> {
  if (!file.truncated) return;
  const line = firstUnreadLine(file);
  const message = `The file is over the limit of ${SIZE_LIMIT / 1024} KiB. Google stops reading at line ${formatNumber(line)}, so later rules do nothing. Yandex is reported to ignore such a file altogether.`;
  yield error('too-large', line, message);
}

export function* contentType({ file, contentType: type }: Subject): Iterable<LintIssue> {
  if (type === undefined || file.records.length === 0 || /^\s*text\/plain\b/i.test(type)) return;
  const served = type ? say`as ${cite(type)}` : 'without a content type';
  const message = say`The file is served ${served}. The standard asks for text/plain, and some crawlers may skip it.`;
  yield warning('content-type', 0, message);
}
