import { recordsTouchedBy } from '../bots/agent-variants';
import { BINGBOT } from '../bots/lookup';
import { crawlDelay, delaySeconds, pagesPerDay } from '../explain/crawl-delay';
import { preferenceKind } from '../explain/preferences';
import type { RobotsRecord } from '../robots/record';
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
    yield warning(
      'bad-delay',
      record.line,
      say`Crawl-delay takes a plain number of seconds, not ${cite(record.value)}.`,
      fix,
    );
  }
  // A delay for another bot by name is meant to slow it down; one that reaches Bing costs traffic.
  const delay = crawlDelay(file, BINGBOT);
  if (!delay || delay.seconds < COSTLY_SECONDS) return;
  const limit = `A delay of ${delay.seconds} s lets Bingbot fetch at most ${pagesPerDay(delay.seconds)} a day`;
  yield delay.seconds > BINGBOT.longestDelay!
    ? warning(
        'costly-delay',
        delay.line,
        `${limit}, and is past the ${BINGBOT.longestDelay} s that Bing is reported to accept. Google ignores the line.`,
      )
    : note('costly-delay', delay.line, `${limit}. Google ignores the line.`);
}

function otherField(record: RobotsRecord, partsGroups: boolean): LintIssue {
  const { key, line } = record;
  switch (key.toLowerCase()) {
    case 'noindex':
    case 'nofollow':
      return warning(
        'noindex',
        line,
        `Google ignores ${key} in robots.txt. Use a robots meta tag or an X-Robots-Tag header on pages that may be crawled.`,
      );
    case 'host':
      return warning(
        'host',
        line,
        'Google ignores Host, and Yandex is reported to have dropped it in 2018. Redirect to the preferred host instead.',
        partsGroups ? undefined : '',
      );
    case 'clean-param':
      return note('clean-param', line, 'Only Yandex reads Clean-param. It blocks nothing.');
    default:
      return note('unknown-field', line, say`${cite(key)} is not a standard field. Google ignores the line.`);
  }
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
