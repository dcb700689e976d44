import { pageRulesOf } from '../../bots/page-rules';
import { type Indexing, wasRead } from '../indexing/assess';
import { describeCause } from '../indexing/indexing-wording';
import { mayBeHtml } from '../indexing/read-response';
import { type CheckResult, issue, pass, type Subject, unknown } from './check';

/** Scripts, styles, data, feeds and sitemaps. They must be crawled, and nobody wants them in the index. */
const NO_PAGE = /javascript|json|css|^(text|application)\/((rss|atom|rdf)\+)?xml/i;

export function forbidsPage({ cause, evidence }: Indexing): boolean {
  return cause.kind === 'forbidden' && !NO_PAGE.test(evidence.response?.contentType ?? '');
}

const PASSES = {
  clean: pass('indexing', 'no noindex in the raw or rendered HTML'),
  'no-html': pass('indexing', 'no noindex in the headers'),
  'clean-as-served': pass('indexing', 'no noindex in the headers or the raw HTML; its scripts were not run'),
  'no-page': pass('indexing', 'it has a noindex, which is right for a file that is no page'),
};

/** For a page that was read. */
export function noindexResult(indexing: Indexing, url: string): CheckResult {
  const { cause, coverage, evidence } = indexing;
  if (cause.kind === 'forbidden')
    return forbidsPage(indexing) ? issue('noindex', describeCause(indexing, url)) : PASSES['no-page'];
  if (cause.kind === 'doubted') return issue('possible-noindex', describeCause(indexing, url));
  if (cause.kind === 'joined-headers') return unknown('indexing', describeCause(indexing, url));
  if (coverage.kind === 'clean' && !mayBeHtml(evidence.response!)) return PASSES['no-html'];
  if (coverage.kind === 'clean' || coverage.kind === 'clean-as-served') return PASSES[coverage.kind];
  return unknown('indexing', describeCause({ ...indexing, cause: coverage }, url));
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
  const { indexing, crawl, bot, url } = report;
  if (!indexing || crawl.state === 'blocked' || !pageRulesOf(bot).buildsIndex) return;
  if (wasRead(indexing)) yield noindexResult(indexing, url);
  if (wasRead(end.indexing!)) yield* checkNofollow(end.indexing!);
}
