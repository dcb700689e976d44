// Takes format 3 to 4: what was wrong with a key URL gets the catalogue's id.
import type { PageIssueId } from '../issues/page-issues';
import type { PageFault } from '../watch/key-pages';

interface Format3PageFault extends Omit<PageFault, 'kind'> {
  kind: string;
}

const PAGE_FAULTS: Record<string, PageIssueId> = {
  noindex: 'noindex',
  login: 'login-required',
  redirect: 'redirect-to-other-site',
  canonical: 'canonical-other-domain',
  'redirects-to-blocked': 'redirect-to-blocked',
};

function upgradeFault(fault: Format3PageFault): PageFault {
  const { kind, status } = fault;
  if (kind !== 'error') return { ...fault, kind: PAGE_FAULTS[kind]! };
  if (!status) return { kind: 'redirect-loop' };
  return { kind: status >= 500 ? 'server-error' : 'not-found', status };
}

/** For the pages that an event names. */
export function upgradePages<Page extends { fault?: Format3PageFault }>(pages: readonly Page[]): Page[] {
  return pages.map((page) => (page.fault ? { ...page, fault: upgradeFault(page.fault) } : page));
}

/** These are Unknown now, so no later check would clear them. */
const REFUSALS = [406, 444];

/** For the records of a site's key URLs. */
export function upgradeKeyPages<Page extends { fault?: Format3PageFault }>(pages: readonly Page[]): Page[] {
  return upgradePages(pages).map((page) =>
    REFUSALS.includes(page.fault?.status ?? 0) ? { ...page, fault: undefined, isUnsure: true } : page,
  );
}
