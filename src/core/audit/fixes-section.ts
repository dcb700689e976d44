// What a report says of its one robots.txt.
import { editableText } from '../robots/exact-text';
import type { AuditIssue } from '../stored/audit-record';
import { type Block, bullets, paragraph } from '../text/document';
import { count, listSome } from '../text/format';
import { type Sentence, say } from '../text/sentence';
import { hideCredentials } from '../urls/web-url';
import type { AllFixes } from './all-fixes';
import { issueTitle } from './presentation';

/** A longer file is sent beside the report. */
const MOST_LINES = 200;

function describeProof({ provedOn }: AllFixes): Sentence {
  const spared =
    provedOn === 1
      ? 'the home page, the only URL that we know to be in use'
      : `any of the ${count(provedOn, 'URL')} that we know to be in use: the home page, and this host’s URLs with clicks, in a sitemap or named as key URLs, apart from carts, logins and searches without clicks`;
  return say`We compared it with today’s file, rule by rule. For no search bot does it newly block ${spared}. It may block or allow other URLs.`;
}

function fileBlocks({ text }: AllFixes): Block[] {
  const lines = editableText(text).trimEnd().split('\n');
  if (lines.length > MOST_LINES)
    return [paragraph(say`It has ${count(lines.length, 'line')}, so it comes as a file of its own.`)];
  if (lines.some((line) => hideCredentials(line) !== line))
    return [paragraph(say`It holds a password, so it comes as a file of its own.`)];
  return [{ kind: 'code', text: lines.join('\n') }];
}

/** `fixes` is undefined where the file is no longer the audited one. */
export function fixesSection(issues: readonly AuditIssue[], fixes: AllFixes | undefined): Block[] {
  if (!fixes)
    return issues.some(({ draftFix }) => draftFix)
      ? [paragraph(say`robots.txt is no longer what this audit read. A new audit gives one file with all the fixes.`)]
      : [];
  const { included, excluded, cdn, where } = fixes;
  const numberOf = (id: string): number => issues.findIndex((issue) => issue.id === id) + 1;
  const numbers = included.map(({ id }) => numberOf(id)).sort((a, b) => a - b);
  const left = excluded.map(
    ({ id, reason }) => say`Issue ${numberOf(id)}, ${issueTitle(issues[numberOf(id) - 1]!)}. ${reason}`,
  );
  if (included.length === 0)
    return left.length > 0
      ? [paragraph(say`We offer no new file, since no fix could go in it.`), ...bullets(left)]
      : [];
  const held = numbers.length === 1 ? 'fix of issue' : 'fixes of issues';
  const notes = `${where ? ` Change it ${where}.` : ''}${cdn ? ` ${cdn}’s lines are left out, since ${cdn} puts them in front of any upload.` : ''}`;
  return [
    paragraph(say`This file has the ${held} ${listSome(numbers, numbers.length)}. ${describeProof(fixes)}${notes}`),
    ...fileBlocks(fixes),
    ...(left.length > 0 ? [paragraph(say`These fixes are not in it:`), ...bullets(left)] : []),
  ];
}
