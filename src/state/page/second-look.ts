// What the popup works out once its verdict is on screen. It is loaded then, since compiling it would delay the verdict.

export { issuesAndNotes } from '../../core/lint/for-bot';
export { judgeAlternates } from '../../core/page/checks/hreflang';
export { stateOfTarget } from '../../core/page/checks/targets';
export { compareWithTab } from '../../core/page/indexing/login-signals';
export { sizeOf } from '../../core/page/indexing/page-content';
export { issueLines } from '../../core/page/issue-lines';
export { pageDocument } from '../../core/page/page-document';
export { judgeRelatedUrls, relatedOrigins } from '../../core/page/related-urls';
export { isRefusal } from '../../core/page/requests/page-requests';
export { listResources } from '../../core/page/resources';
export { checkWholePage } from '../../core/page/whole-check';
export { documentMarkdown } from '../../core/text/document-markdown';
