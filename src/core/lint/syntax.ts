import { knownBot } from '../bots/lookup';
import { meantAgents } from '../bots/meant-agents';
import { matchesEverything } from '../explain/site-block';
import { LINE_LIMIT } from '../robots/crawler-limits';
import { blocks, isRule, type RobotsRecord } from '../robots/file';
import { lineRange, lineText, recordAt } from '../robots/source-lines';
import { FIELD_NAMES, nameOfField } from '../robots/write-lines';
import { cite, say } from '../text/sentence';
import { codePointName } from '../text/site-text';
import { error, type LintIssue, type Subject, warning } from './lint-issue';
import { asSeen, correctedLine, intendedField, isAscii, RUN_ON } from './spelling';

const FIELD_WITHOUT_COLON =
  /^(user[- ]?agent|disallow|allow|sitemap|crawl-delay)(?:\s*[;=]\s*|\s+(?=[^\s:])|(?=[/*])|$)(.*)/is;

/** `asSeen` for a path. It changes less, since real paths hold dashes, quotation marks and letters of other scripts. */
function pathAsSeen(path: string): string {
  const visible = path.replace(/^[\p{Z}\p{Cf}]+|[\p{Z}\p{Cf}\p{Cc}]+$/gu, '');
  if (!isAscii(asSeen(visible))) return path.replace(/^[\p{Z}\p{Cf}]+/u, '');
  return visible.replace(/[\p{Cf}∗⁎∕⁄／＊＄]/gu, asSeen);
}

function oddCharacter(line: number, text: string, origin: string): LintIssue | undefined {
  if (isAscii(text)) return undefined;
  const [, written = text, value = ''] = /^([^:：]*)[:：](.*)/s.exec(text) ?? [];
  const key = asSeen(written).trim();
  const fieldName = intendedField(key);
  if (!fieldName && asSeen(text).trim()) return undefined;
  const isPath = [FIELD_NAMES.allow, FIELD_NAMES.disallow, FIELD_NAMES.sitemap].some((name) => name === fieldName);
  const seen = (isPath ? pathAsSeen(value) : isAscii(asSeen(value)) ? asSeen(value) : value).trim();
  const hides = !isAscii(text.slice(0, written.length + 1)) || seen !== value.replace(/^[ \t]+/, '');
  const mixesScripts = isAscii(asSeen(seen)) && /[a-z]\p{sc=Cyrillic}|\p{sc=Cyrillic}[a-z]/iu.test(seen);
  if (!hides && !mixesScripts) return undefined;
  const name = codePointName(/[^\t -~]/u.exec(text)![0]);
  const message = `This line holds an invisible or look-alike character (${name}), so crawlers do not read what you see.`;
  return warning(
    'odd-character',
    line,
    message,
    !hides ? undefined : fieldName ? correctedLine(fieldName, seen, origin) : '',
  );
}

function runOn(record: RobotsRecord): LintIssue | undefined {
  if (record.field === 'other' || !RUN_ON.test(record.value)) return undefined;
  const parts = record.text.split(RUN_ON).map((part) => part.trim());
  const message = say`${cite(parts[1]!)} is never read, because it shares a line with another field. Give it a line of its own.`;
  return (record.field === 'user-agent' ? error : warning)('run-on', record.line, message, parts.join('\n'));
}

/** A sentence that starts with a field's name, such as "User agent rules below". */
function isProse(fieldName: string, value: string): boolean {
  if (fieldName === FIELD_NAMES['user-agent'])
    return !meantAgents(value)?.length || (/\s/.test(value) && meantAgents(value)!.length === 1 && !knownBot(value));
  if (fieldName === FIELD_NAMES.sitemap) return !/^\S*[./]\S+$/.test(value);
  return !(fieldName === FIELD_NAMES['crawl-delay'] ? /^\d/ : /^([/*]|$)/).test(value);
}

function missingColon(line: number, text: string, origin: string, record?: RobotsRecord): LintIssue | undefined {
  const [, key, value] = FIELD_WITHOUT_COLON.exec(text) ?? [];
  const accepted = record && record.field !== 'other' && !record.hasColon && intendedField(record.key);
  if (accepted && record.field !== 'crawl-delay') {
    const message = say`The colon after ${cite(record.key)} is missing. Google accepts that, but other crawlers may skip the line.`;
    const isMeant = record.field === 'user-agent' || !isProse(nameOfField(record), record.value);
    const fix = isMeant ? correctedLine(nameOfField(record), record.value, origin) : undefined;
    return warning('missing-colon', line, message, fix);
  }
  if (!key) return undefined;
  const fieldName = intendedField(key)!;
  const hasOtherSign = /^\s*[;=]/.test(text.slice(key.length));
  if (!hasOtherSign && isProse(fieldName, value!)) {
    // With a colon further on, Google takes it for the field all the same.
    if (record?.hasColon) return undefined;
    const message = say`Crawlers skip ${cite(text)}. If it is a comment, start it with #.`;
    return warning('prose', line, message, /\s\S+\s/.test(text) ? `# ${text}` : undefined);
  }
  const message = say`The colon after ${cite(key)} is missing, so the line is not read as meant.`;
  return warning('no-colon', line, message, correctedLine(fieldName, value!, origin));
}

function misspelt(record: RobotsRecord, origin: string): LintIssue | undefined {
  const { key, line, field, value } = record;
  if (key.toLowerCase() === field) return undefined;
  const meant = intendedField(key);
  const fix = meant && correctedLine(meant, value, origin);
  if (field === 'other') {
    if (!meant) return undefined;
    const message = say`Crawlers do not know ${cite(key)} and ignore this line. It should be ${meant}.`;
    return warning('unknown-spelling', line, message, fix);
  }
  const name = FIELD_NAMES[field];
  if (field === 'crawl-delay')
    return warning('spelling', line, say`${cite(key)} is not ${name}; crawlers may skip the line.`, fix);
  if (meant === name) {
    const message = say`${cite(key)} is read as ${name} by Google; other crawlers may skip the line.`;
    return warning('spelling', line, message, fix);
  }
  // A longer name, such as DisallowAI, is meant as a field of its own, so no plain rule can replace it.
  const blocksSite = blocks(record) && matchesEverything(record);
  const effect = blocksSite ? ', which blocks the whole site for this group’s Google bots' : '';
  const message = say`${cite(key)} is no field that crawlers know. Google reads it as ${name}${effect}; others skip the line.`;
  return (blocksSite ? error : warning)('longer-field', line, message);
}

function unreadable(line: number, text: string, record?: RobotsRecord): LintIssue | undefined {
  if (/^https?:\/\/\S*(sitemap|\.xml)\S*$/i.test(text)) {
    const message = 'A URL alone is ignored. To name a sitemap, put “Sitemap:” before it.';
    return warning('bare-sitemap', line, message, `Sitemap: ${text}`);
  }
  if (record && (record.field !== 'other' || isFieldLike(record))) return undefined;
  const message = say`Crawlers skip ${cite(text)}: it is not a “field: value” line. A comment starts with #.`;
  return warning('unreadable', line, message);
}

function isFieldLike(record: RobotsRecord): boolean {
  return /^[a-z][\w-]*$/i.test(record.key) && record.hasColon && !record.value.startsWith('//');
}

function notUtf8(record: RobotsRecord): LintIssue | undefined {
  if (!isRule(record) || !record.value.includes('\ufffd')) return undefined;
  const message = 'This rule is not valid UTF-8, so it misses URLs that are. Save the file as UTF-8.';
  return warning('not-utf-8', record.line, message);
}

/** A line with a very long run of punctuation. No correction is tried, since guessing would take quadratic time. */
function runOfSigns(line: number, text: string): LintIssue | undefined {
  if (!/(?:^|[\p{L}\d])[^\p{L}\d]{200}/u.test(text)) return undefined;
  const message = 'This line holds a run of 200 or more spaces or signs, so it is hardly read as meant.';
  return warning('unreadable', line, message);
}

/** The first thing that keeps a line from being read as written. */
function syntaxIssue(line: number, text: string, origin: string, record?: RobotsRecord): LintIssue | undefined {
  const garbled = text.length >= 200 && runOfSigns(line, text);
  if (garbled) return garbled;
  if (record && record.field !== 'other' && !record.isTypo && isAscii(text)) return runOn(record);
  return (
    oddCharacter(line, text, origin) ??
    missingColon(line, text, origin, record) ??
    (record && (runOn(record) ?? misspelt(record, origin) ?? notUtf8(record))) ??
    unreadable(line, text, record)
  );
}

/** Other checks leave a garbled line alone, so that each line gets one correction at a time. */
export function isWellFormed(record: RobotsRecord): boolean {
  return !syntaxIssue(record.line, record.text, '', record);
}

export function* lineSyntax({ file, origin }: Subject): Iterable<LintIssue> {
  for (let line = 1; line <= file.lineStarts.length; line++) {
    const [start, end] = lineRange(file, line);
    if (start === end || file.bytes[start] === 0x23) continue;
    const record = recordAt(file, line);
    if (record && record.valueEnd - start >= LINE_LIMIT) {
      yield warning('long-line', line, 'This line is too long: Google reads only its first 16,663 bytes.');
    }
    const text = record?.text ?? lineText(file, line).split('#')[0]!.trim();
    const issue = text && syntaxIssue(line, text, origin, record);
    if (issue) yield issue;
  }
}
