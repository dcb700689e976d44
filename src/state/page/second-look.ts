// What the popup works out once its verdict is on screen. It is loaded then, since compiling it would delay the verdict.
export { compareWithTab } from '../../core/indexing/login-signals';
export { sizeOf } from '../../core/indexing/page-content';
export { alertsFor } from '../../core/report/alerts';
export { faultsAndNotes } from '../../core/report/faults';
export { markdownReport } from '../../core/report/markdown';
export { judgeRelatedUrls, relatedOrigins } from '../../core/report/related-urls';
export { listResources } from '../../core/report/resources';
