// Small sites for the tests of whole runs. Each path that a site does not name returns 404.

import Papa from 'papaparse';
import { startServer, status, text } from '../../scripts/demo/server';
import { urlset } from '../../scripts/demo/sitemap-xml';
import { auditDocument } from '../../src/core/audit/audit-document';
import { UNATTENDED } from '../../src/core/task';
import { documentMarkdown } from '../../src/core/text/document-markdown';
import { startNodeBrowser } from '../harness/node-browser';

export const NOINDEX = '<meta name="robots" content="noindex">';
export const canonical = (url) => `<link rel="canonical" href="${url}">`;
export const hreflang = (code, url) => `<link rel="alternate" hreflang="${code}" href="${url}">`;

export const webPage = (source) =>
  text(`<!doctype html><meta charset="utf-8">${source}`, { 'content-type': 'text/html' });

export function page(title, { head = '', links = [] } = {}) {
  const anchors = links.map((href) => `<a href="${href}">More</a>`).join('');
  return webPage(`<title>${title}</title>${head}<h1>${title}</h1><p>${'Hand-made hats. '.repeat(90)}</p>${anchors}`);
}

export async function startSites() {
  const server = await startServer();
  let made = 0;

  /** `routesAt` gets the site's origin. A list of paths in place of a route is a sitemap. */
  function serve(routesAt, host = `shop${++made}.localhost`) {
    const site = server.origin(host);
    const routes = Object.entries(routesAt(site)).map(([path, route]) => [
      path,
      Array.isArray(route) ? urlset(route.map((each) => site + each)) : route,
    ]);
    const robots = 'User-agent: *\nDisallow: /private/\n';
    return server.site({ '/robots.txt': robots, '*': status(404), ...Object.fromEntries(routes) }, host);
  }

  async function open(site) {
    const browser = await startNodeBrowser(server);
    const workbench = await browser.openWorkbench(site);
    const requested = () =>
      server.requests.filter(({ host }) => host === new URL(site).hostname).map(({ path }) => path);
    return { browser, site, workbench, requested };
  }

  return { server, serve, open };
}

/** The report on the audit that a workbench shows. */
export async function reportMarkdown({ site: { audit }, author }) {
  const report = audit.report.value;
  const enclosures = await audit.enclosures.read(report, UNATTENDED);
  return documentMarkdown(auditDocument(report, enclosures, { author: author.name.value, hasAppendix: true }));
}

export async function csvRows({ settled, table }) {
  await settled();
  const { data, meta } = Papa.parse(await (await table.csvWriter()(UNATTENDED)).text(), {
    header: true,
    skipEmptyLines: true,
  });
  return Object.fromEntries(data.map((row) => [row[meta.fields[0]].replace(/^http:\/\/[^/]+/, ''), row]));
}

/** The rows of Group by, as `[name, URLs]`. It leaves the table ungrouped. */
export async function groupsBy({ settled, table }, groupBy) {
  table.setQuery({ groupBy });
  await settled();
  const groups = table.page.value.groups.map(({ key, all }) => [key, all.urls]);
  table.setQuery({});
  await settled();
  return groups;
}
