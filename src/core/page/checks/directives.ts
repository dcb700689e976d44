import { FAILURES } from '../../crawl/snapshot';
import { type Sentence, type SiteText, say, verbatim } from '../../text/sentence';
import { revealHidden } from '../../text/site-text';
import { type Coverage, type Indexing, inTabsCopy } from '../indexing/assess';
import type { SeenTag } from '../indexing/evidence';
import type { Doubt, FoundDirective } from '../indexing/find-directives';
import { mayBeHtml } from '../indexing/read-response';
import { type CheckResult, issue, pass, type Subject, unknown } from './check';
import type { PageReport } from './page-report';

/** Scripts, styles, data, feeds and sitemaps. They must be crawled, and nobody wants them in the index. */
const NO_PAGE = /javascript|json|css|^(text|application)\/((rss|atom|rdf)\+)?xml/i;

export function forbidsPage({ cause, evidence }: Indexing): boolean {
  return cause.kind === 'forbidden' && !NO_PAGE.test(evidence.response?.contentType ?? '');
}

export const HISTORIES: Record<SeenTag['history'], string> = {
  loaded: '',
  added: ', added by a script',
  removed: ', removed by a script',
  carried: ', from an earlier route',
  'tab-only': ', in this tab only',
};

const PLACES: Record<SeenTag['place'], string> = { head: '', body: ' in the body', noscript: ' in noscript' };

export function describeSource({ tag }: FoundDirective): string {
  return tag ? `meta ${revealHidden(tag.name)}${PLACES[tag.place]}${HISTORIES[tag.history]}` : 'X-Robots-Tag header';
}

/** A date is the site's own text. The other directives that forbid indexing are fixed words. */
export function directiveText({ text, expiry }: FoundDirective): string | SiteText {
  if (expiry) return verbatim(text);
  // Alone, it would read as no tag at all.
  return text.toLowerCase() === 'none' ? 'noindex, written as “none”' : text;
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

const PASSES = {
  clean: pass('indexing', 'no noindex in the raw or rendered HTML'),
  'no-html': pass('indexing', 'no noindex in the headers'),
  'clean-as-served': pass('indexing', 'no noindex in the headers or the raw HTML; its scripts were not run'),
  'no-page': pass('indexing', 'it has a noindex, which is right for a file that is no page'),
};

const UNSEEN: Partial<Record<Coverage, string>> = {
  'nothing-seen': 'the page and its headers were not read',
  'headers-unseen': 'no noindex tag in this tab’s copy, but the headers were not read',
  'tags-unseen': 'no noindex found, but the rendered page could not be read',
  'tags-cut': 'no noindex found, but the page is too large to read whole',
  'clear-in-tab': 'no noindex in this tab’s copy, but a crawler may be served another',
};

/** For a page that was read. */
export function noindexResult({ indexing, observed }: PageReport): CheckResult {
  const { cause, coverage, evidence } = indexing!;
  if ('directive' in cause) {
    const { directive } = cause;
    const text = directiveText(directive);
    if (directive.doubt) {
      const words = say`${DOUBTS[directive.doubt](text)}${inTabsCopy(indexing!, ' (this tab’s copy)')}`;
      return cause.kind === 'doubted' ? issue('possible-noindex', words) : unknown('indexing', words);
    }
    if (!forbidsPage(indexing!)) return PASSES['no-page'];
    return issue('noindex', say`${text} (${describeSource(directive)})${inTabsCopy(indexing!)}`);
  }
  if (coverage === 'clean' && !mayBeHtml(evidence.response!)) return PASSES['no-html'];
  if (coverage === 'clean' || coverage === 'clean-as-served') return PASSES[coverage];
  const failure = observed!.served?.failure;
  if (!failure) return unknown('indexing', [UNSEEN[coverage]!]);
  const seen = inTabsCopy(indexing!, 'no noindex seen in this tab’s copy, but ');
  return unknown('indexing', say`${seen}the request without cookies failed. ${FAILURES[failure]}`);
}

function* checkNofollow({ directives }: Indexing): Iterable<CheckResult> {
  const binding = directives.filter(({ applies }) => applies === 'yes');
  // A page that stays out of the results has no snippet to lose, and its links soon count for nothing.
  if (binding.length === 0 || binding.some(({ forbidsIndexing }) => forbidsIndexing)) return;
  const nofollow = binding.find(({ forbidsFollowing }) => forbidsFollowing);
  const nosnippet = binding.find(({ text }) => text === 'nosnippet' || text === 'max-snippet: 0');
  const effects = [
    nofollow && `its links are not followed (${nofollow.text})`,
    nosnippet && `results show none of its text (${nosnippet.text})`,
  ].filter(Boolean);
  if (effects.length > 0) yield issue('nofollow', [effects.join(', and ')]);
}

/** The robots check tells of a noindex that a block hides, and the status check of one at the end of a redirect. */
export function* checkDirectives({ report, end }: Subject): Iterable<CheckResult> {
  const { indexing, crawl, rules } = report;
  if (!indexing || crawl.state === 'blocked' || !rules.buildsIndex) return;
  if (!indexing.obstacle) yield noindexResult(report);
  if (!end.indexing!.obstacle) yield* checkNofollow(end.indexing!);
}
