// All checks of a page. Those beyond its indexability need more code, so the badge and the popup's first paint do without.
import { checkArrival } from './checks/arrival';
import type { Surroundings } from './checks/check';
import { checkHreflang } from './checks/hreflang';
import { checkImages } from './checks/images';
import type { PageReport } from './checks/page-report';
import { checkRedirectMap } from './checks/redirect-map';
import { checkResources, checkSize } from './checks/resources';
import { checkPage, INDEXABILITY_CHECKS, type PageCheck } from './page-check';

const ALL_CHECKS = [
  ...INDEXABILITY_CHECKS,
  checkRedirectMap,
  checkSize,
  checkResources,
  checkImages,
  checkHreflang,
  checkArrival,
];

export function checkWholePage(report: PageReport, surroundings: Surroundings): PageCheck {
  return checkPage(report, surroundings, ALL_CHECKS);
}
