// What the popup works out once its verdict is on screen. It is loaded then, since compiling it would delay the verdict.

export { issuesAndNotes } from '../../core/lint/for-bot';
export { judgeAlternates } from '../../core/page/checks/hreflang';
export { countOwnResources } from '../../core/page/checks/resources';
export { isIntended } from '../../core/page/checks/rule-place';
export { stateOfTarget } from '../../core/page/checks/targets';
export { compareWithTab } from '../../core/page/indexing/login-signals';
export { sizeOf } from '../../core/page/indexing/page-content';
export { listLinks, notableLinks } from '../../core/page/links';
export { judgeRelatedUrls, relatedOrigins } from '../../core/page/related-urls';
export { isRefusal } from '../../core/page/requests/page-requests';
export { judgeResources, listResources } from '../../core/page/resources';
export { sitemapIssues } from '../../core/page/sitemap-issues';
export { checkWholePage } from '../../core/page/whole-check';
