import { recordsTouchedBy } from '../bots/agent-variants';
import { BINGBOT } from '../bots/lookup';
import { crawlDelay, delaySeconds, pagesPerDay } from '../explain/crawl-delay';
import { preferenceKind } from '../explain/preferences';
import type { RobotsRecord } from '../robots/file';
import { withValue } from '../robots/write-lines';
import { cite, say } from '../text/sentence';
import { type LintIssue, note, type Subject, warning } from './lint-issue';
import { isWellFormed } from './syntax';

const COSTLY_SECONDS = 5;

export function* crawlDelays({ file }: Subject): Iterable<LintIssue> {
  for (const record of file.records) {
    if (record.field !== 'crawl-delay' || delaySeconds(record) !== undefined || !isWellFormed(record)) continue;
    const [, number] = /^(\d+(?:[.,]\d{1,2})?) ?(?:s|secs?|seconds?|;)?$/i.exec(record.value) ?? [];
    const fix = number && withValue(record, number.replace(',', '.'));
    const message = say`Crawl-delay takes a plain number of seconds, not ${cite(record.value)}.`;
    yield warning('bad-delay', record.line, message, fix);
  }
  // A delay for another bot by name is meant to slow it down; one that reaches Bing costs traffic.
  const delay = crawlDelay(file, BINGBOT);
  if (!delay || delay.seconds < COSTLY_SECONDS) return;
  const limit = `A delay of ${delay.seconds} s lets Bingbot fetch at most ${pagesPerDay(delay.seconds)} a day`;
  const isTooLong = delay.seconds > BINGBOT.longestDelay!;
  const excess = isTooLong ? `, and is past the ${BINGBOT.longestDelay} s that Bing is reported to accept` : '';
  yield (isTooLong ? warning : note)('costly-delay', delay.line, `${limit}${excess}. Google ignores the line.`);
}

function otherField(record: RobotsRecord, partsGroups: boolean): LintIssue {
  const { key, line } = record;
  const field = key.toLowerCase();
  if (field === 'noindex' || field === 'nofollow') {
    const message = `Google ignores ${key} in robots.txt. Use a robots meta tag or an X-Robots-Tag header on pages that may be crawled.`;
    return warning('noindex', line, message);
  }
  if (field === 'host') {
    const message =
      'Google ignores Host, and Yandex is reported to have dropped it in 2018. Redirect to the preferred host instead.';
    return warning('host', line, message, partsGroups ? undefined : '');
  }
  if (field === 'clean-param') return note('clean-param', line, 'Only Yandex reads Clean-param. It blocks nothing.');
  return note('unknown-field', line, say`${cite(key)} is not a standard field. Google ignores the line.`);
}

export function* otherFields({ file }: Subject): Iterable<LintIssue> {
  // For Bing, deleting one of these would join two groups.
  const separators = new Set(recordsTouchedBy(file, 'runEnder'));
  const hasTypos = recordsTouchedBy(file, 'readsTypos').length > 0;
  for (const record of file.records) {
    if (record.field === 'other' && !preferenceKind(record) && isWellFormed(record))
      yield otherField(record, hasTypos || separators.has(record));
  }
}
