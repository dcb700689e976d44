// The other URLs that a page leads to or names, each by its own host's robots.txt.
import { type CrawlState, judgeByFetch } from '../../crawl/judge';
import type { Failure, Snapshot } from '../../crawl/snapshot';
import { citeRule } from '../../crawl/verdict-wording';
import { type Sentence, type SiteText, say, verbatim } from '../../text/sentence';
import { hostOf, originOf, relativeTo } from '../../urls/web-url';
import type { RulePlace, Subject } from './check';

/** A URL as it reads beside the page: on the same host, only its path. */
export const besidePage = ({ report }: Pick<Subject, 'report'>, url: string): SiteText =>
  verbatim(relativeTo(report.snapshot.origin, url), 120);

export interface NamedUrl {
  url: string;
  state: CrawlState;
  snapshot?: Snapshot;
  /** Both are set for a blocked URL. */
  rule?: RulePlace;
  citedRule?: SiteText;
}

/** `initiator` is the origin that named it, which is that of the page at the end unless a redirect did. */
export function judgeNamed(subject: Subject, url: string, initiator = originOf(subject.end.url)): NamedUrl {
  const { snapshot: own, bot } = subject.report;
  const origin = originOf(url);
  const snapshot = origin === own.origin ? own : subject.fileAt(origin, initiator);
  if (!snapshot) return { url, state: 'unknown' };
  const { state, verdict } = judgeByFetch(snapshot, bot)(url);
  if (state !== 'blocked') return { url, state, snapshot };
  const rule = verdict!.rule!;
  const place = { snapshot, line: rule.line, blocks: { bot: bot.name, urls: [url] } };
  return { url, state, snapshot, rule: place, citedRule: verbatim(citeRule(rule), 400) };
}

export const describeBlock = (subject: Subject, { url, citedRule }: NamedUrl): Sentence =>
  say`${besidePage(subject, url)} is blocked by ${citedRule!}`;

export const fileNotSeen = ({ url }: NamedUrl): Sentence =>
  say`we did not get the robots.txt of ${verbatim(hostOf(originOf(url)))}`;

/** Failures that no firewall and no busy server explains. */
export const DEAD_HOST: Partial<Record<Failure, string>> = {
  dns: 'was not found',
  refused: 'refuses connections',
  tls: 'has no working secure connection',
};

/** The one rule of several blocked URLs, with all of them. */
export function sharedRule(same: readonly Pick<NamedUrl, 'rule'>[]): RulePlace | undefined {
  const rule = same[0]!.rule;
  return rule && { ...rule, blocks: { ...rule.blocks!, urls: same.flatMap((each) => each.rule!.blocks!.urls) } };
}
