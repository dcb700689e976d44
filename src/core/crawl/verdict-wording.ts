import type { Bot } from '../bots/bot';
import { GOOGLE } from '../bots/dialects';
import { botLabel, describeIgnoring, isControlToken } from '../bots/lookup';
import { REDIRECT_LIMIT } from '../robots/crawler-limits';
import { blocks, type Rule } from '../robots/file';
import { revealHidden, shorten } from '../text/site-text';
import { hideCredentials } from '../urls/web-url';
import { type Fetch, fileStatus, type Gate, gateOf } from './file-status';
import type { Crawl, CrawlState } from './judge';
import { FAILURES, meetsCrawlersToo, type Outcome } from './snapshot';
import type { Uncertainty } from './uncertainty';

export const STATE_LABELS: Record<CrawlState, string> = {
  allowed: 'Allowed',
  blocked: 'Blocked',
  'server-error': 'Server error',
  unknown: 'Unknown',
};

export function stateLabel(state: CrawlState, bot: Bot): string {
  if (isControlToken(bot) && state === 'blocked') return 'Opted out';
  return isControlToken(bot) && state === 'allowed' ? 'Not opted out' : STATE_LABELS[state];
}

export function headline({ state }: Crawl, bot: Bot): string {
  return `${stateLabel(state, bot)} for ${botLabel(bot)}`;
}

/** The fetch, in a few words. */
export function describeOutcome(outcome: Outcome): string {
  if (outcome.kind === 'unreachable') return 'Could not fetch';
  return outcome.kind === 'too-many-redirects' ? 'Too many redirects' : `HTTP ${outcome.status}`;
}

const GATES: Record<Gate, string> = {
  login: 'it is behind a login',
  refusal: 'the server refuses it to us',
  'bot-check': 'a bot check stands in front of it',
};

const notSeen = (gate: Gate): string => `This robots.txt is unknown: ${GATES[gate]}.`;

/** Undefined where we were shown the file, or there is none. */
export function describeGate(fetch: Fetch): string | undefined {
  const gate = gateOf(fetch);
  return gate && notSeen(gate);
}

/** What a crawler does that gets this outcome in place of the file. */
function crawlerAtGate(outcome: Outcome): string {
  const crawler = 'A crawler that gets the same';
  if (outcome.kind === 'server-error') return `${crawler} stops crawling for now.`;
  if (outcome.kind === 'unreachable') return `${crawler} follows no rules, or on a 429 or 5xx stops crawling for now.`;
  return `${crawler} follows no rules, and may crawl everything.`;
}

/** Goes before whatever is worked out from the user's copy of a file, since crawlers may get another. */
export const BY_OWN_COPY = 'By your copy of robots.txt:';

const PAGE_INSTEAD = 'A web page comes in place of robots.txt. A crawler that gets the same follows no rules.';

function reasonWithoutFile(state: CrawlState, outcome: Outcome, bot: Bot): string {
  if (outcome.kind === 'unreachable') return `Could not fetch robots.txt. ${FAILURES[outcome.failure]}`;
  if (outcome.kind === 'too-many-redirects')
    return `No usable robots.txt (over ${REDIRECT_LIMIT} redirects, or a loop), so everything may be crawled.`;
  const answer = `robots.txt returns ${outcome.status}`;
  if (outcome.kind === 'missing') return `No usable robots.txt (HTTP ${outcome.status}), so everything may be crawled.`;
  if (bot.tokens.length === 0) return describeIgnoring(bot);
  const agent = bot.dialect.isSilentOn.status429 ? `by the standard ${botLabel(bot)}` : bot.dialect.name;
  if (state === 'server-error') return `${answer}, so ${agent} treats the whole site as blocked for now.`;
  return state === 'allowed'
    ? `${answer}, so ${agent} takes it as no file, and may crawl everything.`
    : `${answer}, so ${agent} keeps to its last copy for up to 30 days, and without one crawls everything.`;
}

/** What decided, without the rule's text. */
export function reasonFor({ state, verdict, gate }: Crawl, outcome: Outcome, bot: Bot): string {
  if (gate) return `${notSeen(gate)} ${crawlerAtGate(outcome)}`;
  if (!verdict) return reasonWithoutFile(state, outcome, bot);
  switch (verdict.reason) {
    case 'rule':
      if (verdict.rule.isEmpty) return `The rule on line ${verdict.rule.line} is empty, so it forbids nothing.`;
      return `The rule on line ${verdict.rule.line} ${blocks(verdict.rule) ? 'blocks' : 'allows'} this URL.`;
    case 'no-rule':
      return 'No rule matches this URL.';
    case 'too-large':
      return `The file is over 500 KB, so ${bot.dialect.name} ignores all of it and may crawl everything.`;
    case 'robots-file':
      return 'robots.txt itself may always be fetched (RFC 9309).';
    case 'no-group':
      if (bot.tokens.length === 0) return describeIgnoring(bot);
      return fileStatus({ outcome }) === 'web-page'
        ? PAGE_INSTEAD
        : 'No group applies to this bot, so no rule matches.';
  }
}

const AGENT_TEXT = 'holds more than a bot’s name, and not every crawler accepts that';

const DISPUTES: Partial<Record<Uncertainty['point'], string>> = {
  readsTypos: 'is misspelt or lacks its colon. Google reads it, and the standard skips it',
  skipsAgentVersion: AGENT_TEXT,
  skipsAgentWords: AGENT_TEXT,
  skipsStarWords: 'has text after its *. Google accepts that, and the standard does not',
  runEnder: 'stands between User-agent lines. It ends the group for Bing, and not by the standard',
  indexOpensFolder: 'allows an index page, which for Google also allows its folder',
  decodesEscapes: 'matches only if escapes such as %7E are decoded. The standard decodes them, and Google does not',
  'query-signs':
    'matches only if : and / in a query equal %3A and %2F. By the standard they do, and for Google they do not',
  escapesPipe: 'depends on whether the | in this URL is sent as it is, or as %7C',
};

/** Undefined for a verdict that is in no doubt. */
export function describeUncertainty({ state, uncertainty }: Crawl, bot: Bot): string | undefined {
  if (!uncertainty) return undefined;
  const { point, line } = uncertainty;
  const opposite = `May be ${state === 'allowed' ? 'blocked' : 'allowed'} instead:`;
  const silent = `${bot.operator || 'The bot’s operator'} does not say`;
  switch (point) {
    case 'status-429':
      return `${opposite} Google takes a 429 as a server error, and stops. ${silent} what it does.`;
    case 'unread-rest':
      return `${opposite} we read the first 500 KiB of the file, as Google does. ${silent} how much it reads.`;
    case 'largestFile':
      return `${opposite} the file is so near 500 KB that ${bot.dialect.name} may ignore all of it.`;
    case 'fallback':
      return `${opposite} it may follow the group on line ${line}. ${silent} which search bot’s rules it takes.`;
    default:
      return `${opposite} line ${line} ${DISPUTES[point]}. ${silent} which way it goes.`;
  }
}

/** The deciding rule with its line, or else the reason, for places with room for one line. */
export function decidedBy(crawl: Crawl, outcome: Outcome, bot: Bot): string {
  const rule = crawl.verdict?.rule;
  const decision = rule ? citeRule(rule) : reasonFor(crawl, outcome, bot);
  return crawl.uncertainty ? `${decision} ${describeUncertainty(crawl, bot)}` : decision;
}

export function citeRule(rule: Rule): string {
  return `${revealHidden(shorten(hideCredentials(rule.text), 200))} (line ${rule.line})`;
}

/** What else the user should know before acting on an answer that came without a file. */
export function outcomeCaveat(outcome: Outcome, bot: Bot): string | undefined {
  if (outcome.kind === 'server-error') {
    if (bot.dialect !== GOOGLE) return 'Crawlers differ here: Google stops crawling the site for now. See All bots.';
    return 'Google stops crawling for 12 hours, then uses its last good copy for 30 days. After that it crawls freely if the rest of the site responds, and otherwise stays away. Other crawlers differ.';
  }
  if (outcome.kind === 'unreachable' && meetsCrawlersToo(outcome.failure))
    return 'If Google meets the same failure, it treats the site as blocked for the time being.';
  return undefined;
}
