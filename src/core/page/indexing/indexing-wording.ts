import { FAILURES } from '../../crawl/snapshot';
import { cite, quote, type Sentence, type SiteText, say, verbatim } from '../../text/sentence';
import { revealHidden } from '../../text/site-text';
import { originOf, relativeTo } from '../../urls/web-url';
import type { Indexing } from './assess';
import type { CanonicalClaim } from './canonical';
import type { SeenTag } from './evidence';
import type { Load } from './facts';
import type { Doubt, FoundDirective } from './find-directives';
import type { SoftError } from './soft-404';

const HISTORIES: Record<SeenTag['history'], string> = {
  loaded: '',
  added: ', added by a script',
  removed: ', removed by a script',
  carried: ', from an earlier route',
  'tab-only': ', in this tab only',
};

const PLACES: Record<SeenTag['place'], string> = { head: '', body: ' in the body', noscript: ' in noscript' };

function describeSource({ tag }: FoundDirective): string {
  return tag ? `meta ${revealHidden(tag.name)}${PLACES[tag.place]}${HISTORIES[tag.history]}` : 'X-Robots-Tag header';
}

const EXPIRY_NOTES: Record<NonNullable<FoundDirective['expiry']>, string> = {
  invalid: 'not a date, so ignored',
  future: 'still to come',
  past: 'has passed',
};

/** Where a directive stands, and what becomes of it. */
export function describeDirective(directive: FoundDirective): string {
  const { scope, applies, doubt, expiry, isKnown } = directive;
  const reach =
    scope && `, ${applies === 'other-bot' ? 'only ' : ''}for ${quote(scope)}${doubt === 'joined' ? ' or for all' : ''}`;
  const remarks = [
    describeSource(directive) + (reach ?? ''),
    expiry && EXPIRY_NOTES[expiry],
    !isKnown && 'not a rule that Google or Bing lists',
    applies === 'ignored' && 'this bot ignores it',
    applies === 'overruled' && 'this bot lets an allowing tag win',
  ];
  return remarks.filter(Boolean).join('; ');
}

/** A date is the site's own text. The other directives that forbid indexing are fixed words. */
export function directiveText({ text, expiry }: FoundDirective): string | SiteText {
  return expiry ? verbatim(text) : text;
}

const DOUBTS: Record<Doubt, (rule: string | SiteText) => Sentence> = {
  removed: (rule) => say`a script removes the page’s ${rule}, and a crawler may stop before running it`,
  added: (rule) => say`only a script adds the ${rule}, and this bot is not known to run scripts`,
  carried: (rule) => say`a ${rule} is in the page, but may be left from an earlier route; reload to see`,
  'tab-only': (rule) => say`a ${rule} is in this tab but not in the raw HTML: a script adds it, or only you get it`,
  noscript: (rule) => say`a ${rule} stands in noscript, which a crawler may read`,
  misspelt: (rule) => say`${rule} in a tag named “robot”, which Google has been seen to obey`,
  'in-body': (rule) => say`${rule} in the body, where this bot is not known to look`,
  cached: (rule) => say`${rule} (X-Robots-Tag header), as the browser had cached it`,
  joined: (rule) => say`this browser joins X-Robots-Tag headers, so it is unclear whom ${rule} binds`,
  undocumented: (rule) => say`the page says ${rule}, which this bot is not known to obey`,
};

function describeSoftError(error: SoftError): Sentence {
  if (error.kind === 'says') return say`returns 200, but says ${cite(error.text)}`;
  if (error.kind === 'empty') return say`returns 200, but is empty`;
  if (error.kind === 'like-missing-heading')
    return say`may be a soft 404: it has the same title and heading as a made-up URL`;
  const doubt = error.kind === 'like-missing-shell' ? ', which scripts may or may not fill' : '';
  return say`returns 200 with the same page as a made-up URL${doubt}`;
}

export function describeCause({ cause, basis, evidence }: Indexing, pageUrl: string): Sentence {
  const address = (url: string): SiteText => verbatim(relativeTo(originOf(pageUrl), url));
  const isInTab = evidence.coverage !== 'unread' || evidence.response !== undefined;
  const inTab = isInTab && basis === 'tab' ? ', in this tab’s copy' : '';
  switch (cause.kind) {
    case 'status':
      return say`returns ${cause.status}${inTab}`;
    case 'forbidden':
      return say`${directiveText(cause.directive)} (${describeSource(cause.directive)})${inTab}`;
    case 'doubted':
    case 'joined-headers':
      return say`${DOUBTS[cause.directive.doubt!](directiveText(cause.directive))}${inTab && ' (this tab’s copy)'}`;
    case 'login':
    case 'redirect':
      return say`redirects to ${address(cause.url)}`;
    case 'refresh':
      return say`a refresh leads to ${address(cause.url)}${inTab}`;
    case 'canonical':
      return say`${verbatim(cause.url)}${inTab}`;
    case 'canonical-conflict':
      return say`the page names more than one, so the engine may pick any or none${inTab}`;
    case 'redirect-loop':
      return say`redirects without end${inTab && ' in this tab'}`;
    case 'too-many-hops':
      return say`redirects more than ${cause.limit} times, which is where the bot gives up`;
    case 'load-failed':
      return say`did not load. ${FAILURES[cause.failure]}`;
    case 'request-failed':
      return say`${isInTab ? 'no noindex seen in this tab’s copy, but ' : ''}the request without cookies failed. ${FAILURES[cause.failure]}`;
    case 'bot-check':
      return say`is behind a bot check, which may let real crawlers through`;
    case 'login-wall':
      return say`shows a login form in place of its content`;
    case 'other-page':
      return say`a request without cookies gets another page than this tab, perhaps a bot check`;
    case 'soft-error':
      return describeSoftError(cause.error);
    case 'site-locked':
      return say`the site needs a login: crawlers get HTTP 401 for its home page and its robots.txt`;
    case 'maybe-locked':
      return say`robots.txt needs a login, so this page may too`;
    case 'nothing-seen':
      return say`the page and its headers were not read`;
    case 'headers-unseen':
      return say`no noindex tag in this tab’s copy, but the headers were not read`;
    case 'tags-unseen':
      return say`no noindex found, but the rendered page could not be read`;
    case 'tags-cut':
      return say`no noindex found, but the page is too large to read whole`;
    case 'clear-in-tab':
      return say`no noindex in this tab’s copy, but a crawler may be served another`;
    case 'clean-as-served':
      return say`no noindex in the raw HTML; its scripts were not run`;
    case 'clean':
      return say`no noindex found`;
  }
}

/** What a request came to, and where if that is not the page itself. */
export function describeLoad({ url, response, failure }: Load, pageUrl: string): Sentence {
  if (!response) return [FAILURES[failure]];
  const place = url === pageUrl ? [] : say` at ${verbatim(relativeTo(originOf(pageUrl), url))}`;
  return say`HTTP ${response.status}${place}${response.isBotCheck ? ', a bot check' : ''}`;
}

const IGNORED_BECAUSE = {
  'not-a-url': 'it is not a web URL',
  'outside-head': 'it is outside the head',
  'earlier-route': 'it was there before this URL was',
  'other-domain': 'this bot takes none on another domain',
};

export function whyIgnored(ignored: NonNullable<CanonicalClaim['ignored']>): string {
  return ignored.kind === 'attribute' ? `it has a ${ignored.name} attribute` : IGNORED_BECAUSE[ignored.kind];
}

export function describeClaim({ tag, ignored }: CanonicalClaim): string {
  const place = tag ? `link tag${HISTORIES[tag.history]}` : 'Link header';
  return ignored ? `${place}; ignored, because ${whyIgnored(ignored)}` : place;
}
