// An audit of a made-up site, by the product's own steps and with no request.
import { writeAudit } from '../../src/core/audit/audit';
import { pagesToRequest } from '../../src/core/audit/page-plan';
import { present } from '../../src/core/audit/presentation';
import { sourceFacts } from '../../src/core/audit/source-facts';
import { botNamed } from '../../src/core/bots/lookup';
import { readSitemaps } from '../../src/core/import/sitemaps/read-sitemaps';
import { contentTable } from '../../src/core/import/source';
import { combine } from '../../src/core/list/listing';
import { atOnce } from '../../src/core/task';
import { plainText } from '../../src/core/text/sentence';
import { readContent } from './list-support';
import { response, served } from './pages';
import { found, ORIGIN, snapshotOf, unhurried } from './support';

export const HEALTHY = `User-agent: *\nDisallow: /cart\nSitemap: ${ORIGIN}/s.txt\n`;

export const fileOn = (origin, robots, more = {}) => ({
  ...snapshotOf(typeof robots === 'string' ? found(robots) : robots, origin),
  ...more,
});

export const page = (url, { status = 200, tags = [], headers = {}, ...more } = {}) =>
  served(tags, {
    requested: url,
    url,
    response: response(status, headers),
    markup: { base: url, tags, isCut: false },
    ...more,
  });

/** `sitemap` holds paths, `lists` the texts of files, and `pages` what is unusual about a page, by its path or URL. */
export async function audited(robots, options = {}) {
  const {
    bot = 'Googlebot',
    sitemap,
    lists = [],
    pages = {},
    hosts = [],
    declared = [],
    faulty = [],
    ...facts
  } = options;
  const snapshot = fileOn(ORIGIN, robots);
  const files = new Map([snapshot, ...hosts].map((file) => [file.origin, file]));
  const pageAt = (url) => page(url, pages[url.replace(ORIGIN, '')]);
  const home = { served: pageAt(`${ORIGIN}/`), resources: { declared, loaded: [], omitted: 0 } };
  const open = async () => ({
    status: 200,
    servedBy: ORIGIN,
    body: new Blob([sitemap.map((path) => ORIGIN + path).join('\n')]).stream(),
  });
  const roots = [{ url: `${ORIGIN}/s.txt`, initiator: ORIGIN }];
  const sitemaps = sitemap && (await readSitemaps(roots, open, unhurried));
  const contents = await Promise.all(lists.map((list) => (list.kind ? list : readContent(list))));
  const sources = contents.map((content, at) => ({ id: `s${at}`, name: '', content, table: contentTable(content) }));
  const logs = contents.flatMap(({ log }) => log ?? []);
  const listing = await combine(sources, unhurried);
  const inputs = { origin: ORIGIN, bot: botNamed(bot), files, roots, sitemaps, listing, logs, keyUrls: [], faulty };
  const known = {
    at: 0,
    bot,
    snapshot,
    files,
    home,
    variants: [],
    keyUrls: [],
    stopped: [],
    marks: [],
    ...atOnce(sourceFacts(inputs)),
    ...facts,
  };
  const requested = new Map(pagesToRequest(known).map(({ url }) => [url, pageAt(url)]));
  return atOnce(writeAudit({ ...known, pages: requested }));
}

export const shown = (audit, choices = {}) => present(audit, { leftOut: [], notes: [], marks: [], ...choices });

export const titles = ({ findings }) => findings.map(({ harm, title }) => `${harm}: ${plainText(title)}`);

export const lines = (sentences) => sentences.map(plainText).join('\n');

export const paths = (start, amount) => Array.from({ length: amount }, (_, at) => `${start}${at}`);
