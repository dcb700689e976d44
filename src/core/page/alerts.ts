// What needs attention besides the verdict, a line each.
import { isControlToken } from '../bots/lookup';
import { pageRulesOf } from '../bots/page-rules';
import { runsScripts } from '../bots/rendering';
import { fileStatus } from '../crawl/file-status';
import type { JudgedUrl } from '../crawl/judge-url';
import { BY_OWN_COPY } from '../crawl/verdict-wording';
import { firstUnreadLine } from '../explain/not-plain-text';
import { type Intent, NO_INTENT } from '../issues/intended';
import type { Finding } from '../lint/finding';
import { SITE_CLOSED_FAULTS } from '../lint/finding';
import { matchedPath } from '../robots/path';
import { count, formatNumber, listSome } from '../text/format';
import type { Sentence } from '../text/sentence';
import { say, verbatim } from '../text/sentence';
import { hostOf, originOf, relativeTo } from '../urls/web-url';
import { targetFault } from './canonical-target';
import { closureOf, type PageReport } from './page-report';
import { isOnSiteOf, type JudgedHop, type JudgedTarget, type RelatedUrls } from './related-urls';

/** The most harmful first. */
const KINDS = [
  'empty-shell',
  'blocked-hop',
  'failing-hop',
  'long-chain',
  'bad-canonical',
  'blocked-canonical',
  'file',
  'blocked-resource',
  'needs-scripts',
  'directives',
  'blocked-alternate',
  'bad-alternate',
  'noindex-hop',
  'arrival',
] as const;

type Kind = (typeof KINDS)[number];

/** Those that rest on the rules in robots.txt. The others hold whichever copy of it is in use. */
const BY_RULES: Kind[] = [
  'empty-shell',
  'blocked-hop',
  'blocked-canonical',
  'file',
  'blocked-resource',
  'blocked-alternate',
];

export interface Alert {
  kind: Kind;
  sentence: Sentence;
  /** The tab that has the details. */
  topic: 'page' | 'faults';
}

type Sentences = Partial<Record<Kind, Sentence | false>>;

/** Those that are blocked, unless the user has marked their rule as intended. */
type PickBlocked = <Each extends JudgedUrl>(urls: readonly Each[]) => Each[];

const are = (amount: number, one: string, many?: string): string =>
  `${count(amount, one, many)} ${amount === 1 ? 'is' : 'are'}`;

/** Names the first of some URLs, if there are any. */
function about(pageUrl: string, urls: readonly { url: string }[], lead: string): Sentence | undefined {
  const more = urls.length > 1 ? ` and ${formatNumber(urls.length - 1)} more` : '';
  return urls[0] && say`${lead}: ${verbatim(relativeTo(originOf(pageUrl), urls[0].url), 100)}${more}`;
}

function aboutFile(report: PageReport, findings: readonly Finding[]): Sentence | undefined {
  const { file, snapshot } = report;
  const closure = closureOf(report);
  if (!file || fileStatus(snapshot) === 'withheld') return undefined;
  const unreadable = findings.find(({ id }) => id === 'not-plain-text');
  if (unreadable) return unreadable.sentence;
  if (findings.some(({ id }) => id === 'too-large'))
    return say`The file is over 500 KiB. Google stops reading it at line ${formatNumber(firstUnreadLine(file))}.`;
  // The verdict has already called out a closed site.
  return findings.find(({ severity, id }) => severity === 'error' && !(closure && SITE_CLOSED_FAULTS.includes(id)))
    ?.sentence;
}

/** Search results and social posts pass a click through a page of their own, which is no part of this site's redirects. */
function withoutReferrers(url: string, hops: readonly JudgedHop[]): JudgedHop[] {
  return hops.slice(hops.findLastIndex((hop) => hop.by && !isOnSiteOf(url, hop.url)) + 1);
}

function aboutHops({ url, bot, indexing }: PageReport, all: readonly JudgedHop[], blocked: PickBlocked): Sentences {
  const hops = withoutReferrers(url, all);
  const [first] = hops;
  if (!first) return {};
  const { hopLimit = Infinity } = pageRulesOf(bot);
  const isLoop = indexing?.cause.kind === 'redirect-loop';
  const failing = hops.filter((hop) => hop.state === 'server-error' && originOf(hop.url) !== originOf(url));
  const faults: Sentences = {
    'blocked-hop': about(url, blocked(hops), 'A redirect on the way here is blocked'),
    'failing-hop': about(url, failing, 'A redirect on the way here is on a host whose robots.txt fails'),
    'long-chain':
      hops.length > hopLimit &&
      !isLoop &&
      about(url, [first], `${bot.name} gives up after ${hopLimit} redirects, and it took ${hops.length} from`),
    'noindex-hop': about(
      url,
      hops.filter(({ noindex }) => noindex),
      'A redirect on the way here has a noindex',
    ),
  };
  // Every healthy site sends a typed name on to https and to its main host.
  const onlyTidies = hops.every((hop) => matchedPath(hop.url) === matchedPath(url) && isOnSiteOf(url, hop.url));
  if (isLoop || onlyTidies || Object.values(faults).some(Boolean)) return faults;
  const ways = hops.map(({ by, status }) => (by ? HOP_NAMES[by] : status));
  return { arrival: about(url, [first], `Redirected here (${ways.join(', ')}) from`) };
}

export const HOP_NAMES = { refresh: 'meta refresh', script: 'script' };

function aboutRendering(
  { url, bot }: PageReport,
  { shell, ownResources }: RelatedUrls,
  blocked: PickBlocked,
): Sentences {
  const sizes = shell && `Served ${count(shell.served, 'word')}, rendered ${formatNumber(shell.rendered)}`;
  const readsPages = /search|^ai-/.test(bot.purpose) && !isControlToken(bot);
  if (sizes && readsPages && !runsScripts(bot))
    return { 'needs-scripts': say`${sizes}, and ${bot.name} is not known to run the scripts that add the rest` };
  if (!pageRulesOf(bot).buildsIndex) return {};
  const needed = blocked(ownResources.filter(({ breaksRendering }) => breaksRendering));
  const scripts = `${are(needed.length, 'script or style', 'scripts or styles')} blocked`;
  const data = blocked(ownResources.filter(({ kind, author }) => kind === 'data' && !author?.isHarmless));
  if (sizes && data.length === 0 && needed.some(({ kind }) => kind === 'script'))
    return { 'empty-shell': about(url, needed, `${sizes}, and ${scripts}`) };
  return {
    'empty-shell': sizes !== undefined && about(url, data, `${sizes}, and data that it loads is blocked`),
    'blocked-resource': about(url, needed, scripts),
  };
}

function aboutDirectives({ indexing }: PageReport): Sentence | undefined {
  const binding = indexing?.directives.filter(({ applies }) => applies === 'yes') ?? [];
  const nofollow = binding.find(({ forbidsFollowing }) => forbidsFollowing);
  // A page that stays out of the results has no snippet to lose.
  const isListed = !binding.some(({ forbidsIndexing }) => forbidsIndexing);
  const nosnippet = isListed && binding.find(({ text }) => text === 'nosnippet' || text === 'max-snippet: 0');
  const effects = [
    nofollow && `Its links are not followed (${nofollow.text}).`,
    nosnippet && `Results show none of its text (${nosnippet.text}).`,
  ].filter(Boolean);
  return effects.length > 0 ? [effects.join(' ')] : undefined;
}

/** Names the first of the targets' hosts that is locked or broken, such as a staging site. */
function aboutHosts(targets: readonly JudgedTarget[], subject: string): Sentence | undefined {
  const first = targets.find(({ hostFault }) => hostFault);
  return first && say`${subject} ${first.hostFault!}: ${verbatim(hostOf(originOf(first.url)))}`;
}

function aboutTargets({ url, bot }: PageReport, relatedUrls: RelatedUrls, blocked: PickBlocked): Sentences {
  const { canonicals, canonicalCheck } = relatedUrls;
  const fault = canonicalCheck && canonicalCheck.verdict !== 'blocked' && targetFault(url, canonicalCheck);
  const alternates = blocked(relatedUrls.alternates);
  const closed = [...new Set(alternates.flatMap((each) => (each.isHostClosed ? hostOf(originOf(each.url)) : [])))];
  return {
    'bad-canonical': fault ? say`The canonical target ${fault}` : aboutHosts(canonicals, 'The canonical’s host'),
    'blocked-canonical': about(url, blocked(canonicals), 'The canonical target is blocked'),
    'bad-alternate': aboutHosts(relatedUrls.alternates, 'An hreflang host'),
    'blocked-alternate':
      closed.length > 0
        ? say`${are(closed.length, 'hreflang host')} closed to ${bot.name}: ${verbatim(listSome(closed, 2))}`
        : about(url, alternates, `${are(alternates.length, 'hreflang target')} blocked`),
  };
}

function aboutPage(report: PageReport, relatedUrls: RelatedUrls, intent: Intent): Sentences {
  const blocked: PickBlocked = (urls) =>
    urls.filter(
      (each) => each.state === 'blocked' && !(each.ruleKey && intent.ofRule(originOf(each.url), each.ruleKey)),
    );
  const onTheWay = aboutHops(report, relatedUrls.hops, blocked);
  // A bot that may not fetch the page never learns what it holds.
  if (report.crawl.state === 'blocked') return onTheWay;
  return {
    ...onTheWay,
    ...aboutRendering(report, relatedUrls, blocked),
    ...(pageRulesOf(report.bot).buildsIndex && {
      directives: aboutDirectives(report),
      ...aboutTargets(report, relatedUrls, blocked),
    }),
  };
}

/** The most harmful first. A healthy page has none. */
export function alertsFor(
  report: PageReport,
  relatedUrls: RelatedUrls | undefined,
  findings: readonly Finding[],
  intent: Intent = NO_INTENT,
): Alert[] {
  const found = { ...(relatedUrls && aboutPage(report, relatedUrls, intent)), file: aboutFile(report, findings) };
  return KINDS.flatMap((kind): Alert[] => {
    const words = found[kind];
    if (!words) return [];
    const sentence = report.snapshot.suppliedBy && BY_RULES.includes(kind) ? say`${BY_OWN_COPY} ${words}` : words;
    return [{ kind, sentence, topic: kind === 'file' ? 'faults' : 'page' }];
  });
}
