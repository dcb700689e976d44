// Selects what watching keeps of a page's check: its worst issue.
import type { Bot } from '../bots/bot';
import { fileStatus } from '../crawl/file-status';
import type { Intent } from '../issues/intended';
import { pageEntry } from '../issues/page-issues';
import { severityOf, worstSeverityFirst } from '../issues/severity';
import { isIntended } from '../page/checks/rule-place';
import { leadUnknown } from '../page/page-check';
import type { StoredCheck } from '../page/stored-check';
import { originOf } from '../urls/web-url';
import type { PageFault } from './key-pages';
import type { PageFinding } from './page-news';

/** `earlier` is the issue that the page had at its last check. */
export function keyUrlResult(check: StoredCheck, bot: Bot, intent: Intent, earlier?: PageFault): PageFinding {
  const url = check.served.requested;
  const stakes = { hasKeyUrl: true, isWantedBot: true, hasHomePage: url === `${originOf(url)}/` };
  const [worst] = check.issues
    .filter((issue) => !isIntended(issue, url, intent))
    .map((issue) => ({ ...issue, severity: severityOf(issue, stakes, bot) }))
    .filter(({ severity }) => severity !== 'note')
    .sort(worstSeverityFirst);
  if (!worst) {
    if (check.issues.some((issue) => issue.id === earlier?.kind && isIntended(issue, url, intent))) return 'intended';
    const mayRemain = earlier && check.unknowns.some(({ aspect }) => aspect === pageEntry(earlier.kind).aspect);
    return mayRemain || leadUnknown(check) || check.indexability === 'not-checked' ? 'unsure' : 'sound';
  }
  // The board already says of a withheld file that the site is locked.
  if (worst.id === 'login-required' && fileStatus(check.filesUsed[0]!.snapshot!) === 'withheld') return 'unsure';
  const fault: PageFault = { kind: worst.id };
  if (worst.status) fault.status = worst.status;
  if (worst.host) fault.host = worst.host;
  return fault;
}
