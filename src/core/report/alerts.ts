import { pageRulesOf } from '../bots/page-rules';
import { fileStatus } from '../crawl/file-status';
import type { JudgedUrl } from '../crawl/judge-url';
import { BY_OWN_COPY } from '../crawl/verdict-wording';
import { firstUnreadLine } from '../explain/not-plain-text';
import type { Finding } from '../lint/finding';
import { SITE_CLOSED_FAULTS } from '../lint/finding';
import { type Intent, NO_INTENT } from '../lint/intended';
import type { RobotsFile } from '../robots/file';
import { count, formatNumber } from '../text/format';
import type { Sentence } from '../text/sentence';
import { say, verbatim } from '../text/sentence';
import { originOf, relativeTo } from '../urls/web-url';
import { targetFault } from './canonical-target';
import type { PageReport } from './page-report';
import type { Surroundings } from './surroundings';

export interface Alert {
  kind:
    | 'blocked-hop'
    | 'failing-hop'
    | 'long-chain'
    | 'blocked-canonical'
    | 'bad-canonical'
    | 'blocked-alternate'
    | 'blocked-resource'
    | 'file';
  sentence: Sentence;
  /** The tab that has the details. */
  topic: 'page' | 'faults';
}

function fileAlert(file: RobotsFile, report: PageReport, findings: readonly Finding[]): Sentence | undefined {
  const unreadable = findings.find(({ id }) => id === 'not-plain-text');
  if (unreadable) return unreadable.sentence;
  if (findings.some(({ id }) => id === 'too-large'))
    return say`The file is over 500 KiB. Google stops reading it at line ${formatNumber(firstUnreadLine(file))}.`;
  // The verdict has already called out a closed site.
  return findings.find(
    ({ severity, id }) => severity === 'error' && !(report.closure && SITE_CLOSED_FAULTS.includes(id)),
  )?.sentence;
}

function pageAlerts({ url, bot, crawl, indexing }: PageReport, surroundings: Surroundings, intent: Intent): Alert[] {
  const { hops, canonicals, canonicalCheck, alternates, ownResources } = surroundings;
  const { buildsIndex, hopLimit = Infinity } = pageRulesOf(bot);
  const blocked = (urls: readonly JudgedUrl[]): JudgedUrl[] =>
    urls.filter(
      (each) => each.state === 'blocked' && !(each.ruleKey && intent.ofRule(originOf(each.url), each.ruleKey)),
    );
  const about = (kind: Alert['kind'], urls: readonly JudgedUrl[], lead: (amount: number) => string): Alert[] => {
    if (!urls[0]) return [];
    const first = verbatim(relativeTo(originOf(url), urls[0].url), 100);
    const more = urls.length > 1 ? ` and ${formatNumber(urls.length - 1)} more` : '';
    return [{ kind, topic: 'page', sentence: say`${lead(urls.length)}: ${first}${more}` }];
  };
  const are = (amount: number, one: string, many?: string): string =>
    `${count(amount, one, many)} ${amount === 1 ? 'is' : 'are'}`;
  const failing = hops.filter((hop) => hop.state === 'server-error' && originOf(hop.url) !== originOf(url));
  const isTooLong = hops.length > hopLimit && indexing?.cause.kind !== 'redirect-loop';
  const onTheWay = [
    ...about('blocked-hop', blocked(hops), () => 'A redirect on the way here is blocked'),
    ...about('failing-hop', failing, () => 'A redirect on the way here is on a host whose robots.txt fails'),
    ...about(
      'long-chain',
      isTooLong ? hops.slice(0, 1) : [],
      () => `${bot.name} gives up after ${hopLimit} redirects, and it took ${hops.length} from`,
    ),
  ];
  // A bot that may not fetch the page never learns what it names.
  if (!buildsIndex || crawl.state === 'blocked') return onTheWay;
  const needed = blocked(ownResources.filter(({ breaksRendering }) => breaksRendering));
  const fault = canonicalCheck && canonicalCheck.verdict !== 'blocked' && targetFault(url, canonicalCheck);
  return [
    ...onTheWay,
    ...(fault ? [{ kind: 'bad-canonical', topic: 'page', sentence: say`The canonical target ${fault}` } as const] : []),
    ...about('blocked-resource', needed, (amount) => `${are(amount, 'script or style', 'scripts or styles')} blocked`),
    ...about('blocked-canonical', blocked(canonicals), () => 'The canonical target is blocked'),
    ...about('blocked-alternate', blocked(alternates), (amount) => `${are(amount, 'hreflang target')} blocked`),
  ];
}

/** What needs attention besides the verdict, a line each. */
export function alertsFor(
  report: PageReport,
  surroundings: Surroundings | undefined,
  findings: readonly Finding[],
  intent: Intent = NO_INTENT,
): Alert[] {
  const alerts = surroundings ? pageAlerts(report, surroundings, intent) : [];
  const { file, snapshot } = report;
  const aboutFile = file && fileStatus(snapshot) !== 'withheld' && fileAlert(file, report, findings);
  if (aboutFile) alerts.push({ kind: 'file', sentence: aboutFile, topic: 'faults' });
  return snapshot.suppliedBy
    ? alerts.map((each) => ({ ...each, sentence: say`${BY_OWN_COPY} ${each.sentence}` }))
    : alerts;
}
