// What a site's plan serves.
import type { RequestListener } from 'node:http';
import { behindLogin, type Route, status, text } from '../server';
import { sitemapIndex, urlset } from '../sitemap-xml';
import type { OriginOf, PagePlan, SitePlan } from './site-plan';

/** By URL, whose query is ignored. The path `/*` stands for any other on its host. */
export type Routes = Record<string, Route>;

/** One host of a site. */
export interface Edition {
  plan: SitePlan;
  language: string;
  originOf: OriginOf;
}

/** What a fault can change in a page's head. */
interface Head {
  robots?: string;
  canonical?: string;
}

const STYLE = 'body{font:17px/1.6 system-ui;max-width:44em;margin:2em auto;padding:0 1em}nav a{margin-right:1em}';
const PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 1"><path d="M0 0h4v1H0z" fill="#9bb"/></svg>';

const PROSE: Record<string, string> = {
  en: 'Here you will find what we have learnt over many years, with the prices, the dates and the answers to the questions that we hear most. If anything is missing, write to us, and we will reply within a day.',
  de: 'Hier steht, was wir in vielen Jahren gelernt haben, mit Preisen, Terminen und den Antworten auf häufige Fragen. Wenn etwas fehlt, schreiben Sie uns, und wir antworten innerhalb eines Tages.',
  fr: 'Vous trouverez ici ce que nous avons appris au fil des ans, avec les prix, les dates et les réponses aux questions courantes. S’il manque quelque chose, écrivez-nous, et nous répondrons dans la journée.',
};

const typed = (type: string, body: string, headers = {}): RequestListener =>
  text(body, { 'content-type': `${type}; charset=utf-8`, ...headers });

export const originOfEdition = ({ plan, language, originOf }: Edition): string => originOf(plan.hosts[language]!);

export function trackerUrl(edition: Edition): string | undefined {
  const { tracker } = edition.plan;
  return tracker && (tracker.host ? edition.originOf(tracker.host) : originOfEdition(edition)) + tracker.path;
}

function contentOf({ plan, language }: Edition, page: PagePlan): string {
  const pages = plan.pages[language]!;
  const menu = pages.map(({ path, title }) => `<a href="${path}">${title}</a>`).join(' ');
  const sections = pages.map(({ title }) => `<h2>${title}</h2><p>${PROSE[language]}</p>`).join('\n');
  return `<header><nav>${menu}</nav></header>
<main><h1>${page.title}</h1><img src="/images/banner.svg" alt="">${sections}</main>
<footer>${plan.name} · <a href="${plan.blockedPath}">${plan.blockedPath}</a></footer>`;
}

function alternatesOf({ plan, language, originOf }: Edition, page: PagePlan): string[] {
  const at = plan.pages[language]!.indexOf(page);
  const hosts = Object.entries(plan.hosts);
  if (hosts.length === 1 || at === -1) return [];
  return hosts.map(
    ([each, host]) =>
      `<link rel="alternate" hreflang="${each}" href="${originOf(host)}${plan.pages[each]![at]!.path}">`,
  );
}

export function pageRoute(edition: Edition, page: PagePlan, changes: Head = {}): RequestListener {
  const { plan, language } = edition;
  const { robots = 'index, follow, max-image-preview:large', canonical = originOfEdition(edition) + page.path } =
    changes;
  const tracker = trackerUrl(edition);
  const head = [
    '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">',
    `<title>${page.title} | ${plan.name}</title>`,
    `<meta name="robots" content="${robots}">`,
    `<link rel="canonical" href="${canonical}">`,
    ...alternatesOf(edition, page),
    `<link rel="icon" href="data:,"><link rel="stylesheet" href="${plan.style}">`,
    `<script defer src="${plan.script}"></script>`,
    tracker ? `<script async src="${tracker}"></script>` : '',
  ].join('\n');
  const body = plan.data ? '<div id="root"></div>' : contentOf(edition, page);
  const source = `<!doctype html>\n<html lang="${language}"><head>${head}</head>\n<body>${body}</body></html>`;
  return typed('text/html', source, plan.headers);
}

export const loginForm = ({ name }: SitePlan): RequestListener =>
  typed(
    'text/html',
    `<!doctype html><html lang="en"><title>Log in | ${name}</title><form method="post"><label>Password <input type="password" name="password"></label><button>Log in</button></form></html>`,
  );

const scriptOf = ({ data }: SitePlan): string =>
  data
    ? `fetch('${data}').then((answer) => answer.json()).then((pages) => { document.getElementById('root').innerHTML = pages[location.pathname] ?? ''; });`
    : `document.querySelector('nav').dataset.ready = 'true';`;

export function healthyRoutes(edition: Edition): Routes {
  const { plan, language, originOf } = edition;
  const origin = originOfEdition(edition);
  const listed = plan.pages[language]!;
  const pages = [...listed, { path: plan.blockedPath, title: 'Not for crawlers', clicks: 0 }];
  const own: Routes = {
    '/*': status(404),
    '/robots.txt': typed('text/plain', plan.robots(origin), plan.headers),
    ...Object.fromEntries(pages.map((page) => [page.path, pageRoute(edition, page)])),
    [plan.loginPath]: loginForm(plan),
    [plan.script]: typed('text/javascript', scriptOf(plan)),
    [plan.style]: typed('text/css', STYLE),
    '/images/banner.svg': typed('image/svg+xml', PICTURE),
    [plan.childSitemap ?? plan.sitemap]: typed('application/xml', urlset(listed.map(({ path }) => origin + path))),
  };
  if (plan.childSitemap) own[plan.sitemap] = typed('application/xml', sitemapIndex([origin + plan.childSitemap]));
  if (plan.data) {
    const contents = Object.fromEntries(pages.map((page) => [page.path, contentOf(edition, page)]));
    own[plan.data] = typed('application/json', JSON.stringify(contents));
  }
  const routes: Routes = Object.fromEntries(
    Object.entries(own).map(([path, route]) => [origin + path, plan.isBehindLogin ? behindLogin(route) : route]),
  );
  if (plan.tracker) routes[trackerUrl(edition)!] = typed('text/javascript', 'window.visits = 1;');
  if (plan.tracker?.host) routes[`${originOf(plan.tracker.host)}/robots.txt`] = 'User-agent: *\nDisallow: /\n';
  return routes;
}
