import { pageRulesOf } from '../../bots/page-rules';
import { hasContent } from '../indexing/assess';
import { PAGE_DOWNLOAD_LIMIT, PAGE_SIZE_LIMIT } from '../indexing/page-protocol';
import { type CheckResult, issue, pass, type Subject } from './check';
import { rawMarkupOf } from './resources';

const FITS = pass('size', 'its HTML is within 2 MB');

const LATE = {
  tags: ', and tags for crawlers come after the first 2 MB',
  'most-text': ', and most of its text comes after the first 2 MB',
};

export function* checkSize({ report, end }: Subject): Iterable<CheckResult> {
  if (!end.indexing || !hasContent(end.indexing) || !pageRulesOf(report.bot).cutsLargePages) return;
  const { bytes, pastLimit } = rawMarkupOf(end) ?? {};
  if (bytes === undefined) return;
  const total = bytes + (end.indexing.evidence.response!.headerBytes ?? 0);
  if (total <= PAGE_SIZE_LIMIT) return yield FITS;
  const size = `${bytes > PAGE_DOWNLOAD_LIMIT ? 'over ' : ''}${(total / 1024 ** 2).toFixed(1)} MB`;
  yield issue('large-html', [size + (pastLimit ? LATE[pastLimit] : '')], { variant: pastLimit && 'loses-content' });
}
