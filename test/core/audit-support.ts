// An audit of a made-up site, by the product's own steps and with no request.
import { writeAudit } from '../../src/core/audit/audit';
import { auditDocument, summaryOf as summarySentences } from '../../src/core/audit/audit-document';
import { enclosuresOf } from '../../src/core/audit/enclosures';
import { gatherEvidence, gatherFacts } from '../../src/core/audit/facts';
import { earlierIssues } from '../../src/core/audit/fixed';
import { planAudit } from '../../src/core/audit/page-plan';
import { issueTitle, present } from '../../src/core/audit/presentation';
import { readSitemaps } from '../../src/core/import/sitemaps/read-sitemaps';
import { contentTable } from '../../src/core/import/source';
import { DEFAULT_PAGE_COUNT } from '../../src/core/list/page-plan';
import { targetsNamedBy, translationsNamedBy } from '../../src/core/page/requests/page-requests';
import { atOnce } from '../../src/core/task';
import { documentMarkdown } from '../../src/core/text/document-markdown';
import { plainText } from '../../src/core/text/sentence';
import { readContent } from './list-support';
import { response, served } from './pages';
import { found, ORIGIN, snapshotOf, unhurried } from './support';

export const HEALTHY = `User-agent: *\nDisallow: /cart\nSitemap: ${ORIGIN}/s.txt\n`;

export const NO_FILE = { kind: 'missing', status: 404 };

export const fileOn = (origin, robots, more = {}) => ({
  ...snapshotOf(typeof robots === 'string' ? found(robots) : robots, origin),
  ...more,
});

export const page = (url, { status = 200, tags = [], headers = {}, resources = [], ...more } = {}) =>
  served(tags, {
    requested: url,
    url,
    response: response(status, headers),
    markup: { base: url, tags, resources, isCut: false },
    ...more,
  });

/**
 * `sitemap` holds paths, `lists` the texts of files, and `pages` what is unusual about a page, by its path or URL.
 * `checked` are the paths that are in the store already, and `earlier` the kept audits.
 */
export async function audited(robots, options = {}) {
  const { bot = 'Googlebot', sitemap, lists = [], pages = {}, hosts = [], keyUrls = [], marks = [], ...rest } = options;
  const { checked = [], earlier = [], mostPages = DEFAULT_PAGE_COUNT, ...ofRun } = rest;
  const snapshot = fileOn(ORIGIN, robots);
  const known = new Map([snapshot, ...hosts].map((file) => [file.origin, file]));
  const fetchFiles = async (origins) =>
    new Map([...origins.keys()].map((origin) => [origin, known.get(origin) ?? fileOn(origin, NO_FILE)]));

  const open = async () => ({
    status: 200,
    servedBy: ORIGIN,
    body: new Blob([sitemap.map((path) => ORIGIN + path).join('\n')]).stream(),
  });
  const contents = await Promise.all(lists.map((list) => (list.kind ? list : readContent(list))));
  if (sitemap) {
    const sitemaps = await readSitemaps([{ url: `${ORIGIN}/s.txt`, initiator: ORIGIN }], open, unhurried);
    contents.push({ kind: 'sitemaps', sitemaps });
  }
  const sources = contents.map((content, at) => ({ id: `s${at}`, name: '', content, table: contentTable(content) }));

  const stored = { sources, pages: new Map(), fetchFiles };
  const store = (url, more) => stored.pages.set(url, page(url, { ...pages[url.replace(ORIGIN, '')], ...more }));
  function request(url) {
    store(url);
    const served = stored.pages.get(url);
    for (const target of [...targetsNamedBy(served), ...translationsNamedBy(served)]) store(target.url);
  }
  for (const path of checked) store(ORIGIN + path, { at: 0 });
  request(`${ORIGIN}/`);
  const scope = { origin: ORIGIN, bot, keyUrls, marks, earlier: earlierIssues(earlier) };
  const planned = planAudit(await gatherEvidence(scope, stored, unhurried), scope.earlier, mostPages);
  for (const { url } of planned) request(url);
  const run = {
    startedAt: 100,
    at: 300,
    snapshot,
    variants: [],
    planned,
    stopped: [],
    unnamedSitemaps: [],
    hostPages: [],
    ...ofRun,
  };
  const facts = await gatherFacts(scope, run, stored, unhurried);
  const audit = atOnce(writeAudit(facts));
  factsOf.set(audit, facts);
  return audit;
}

/** What each audit was made from. */
export const factsOf = new WeakMap();

export const enclosed = (audit, choices = {}, facts = factsOf.get(audit)) =>
  atOnce(enclosuresOf(facts, shown(audit, choices)));

export const markdownOf = (audit, choices = {}, author = '') =>
  documentMarkdown(auditDocument(shown(audit, choices), enclosed(audit, choices), { author, hasAppendix: true }));

export const summaryOf = (audit, choices = {}) => lines(summarySentences(shown(audit, choices)));

export const shown = (audit, choices = {}) => present(audit, { leftOut: [], notes: [], marks: [], ...choices });

export const issuesOf = ({ issues }) => issues.map(({ severity, issue }) => `${severity} ${issue}`);

export const titles = ({ issues }) => issues.map((issue) => plainText(issueTitle(issue)));

export const lines = (sentences) => sentences.map(plainText).join('\n');

export const paths = (start, amount) => Array.from({ length: amount }, (_, at) => `${start}${at}`);
