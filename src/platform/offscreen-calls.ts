// The work of watching that takes large code: the HTML and XML parsers, and the linter.
import { type WatchedFile, watchedFileIssues } from '../core/audit/watched-file';
import { readMarkup } from '../core/page/indexing/read-html';
import { withPauses } from '../core/task';
import { judgeSitemapStart } from '../core/watch/sitemap-start';
import { inShortSlices } from './timing';

export const offscreenCalls = {
  readMarkup: async (...page: Parameters<typeof readMarkup>) => readMarkup(...page),
  fileIssues: (file: WatchedFile) => withPauses(watchedFileIssues(file), inShortSlices()),
  judgeSitemapStart,
};
