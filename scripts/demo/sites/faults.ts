import { behindLogin, handlerOf, type Route, redirect, status } from '../server';
import type { SiteId } from './site-plans';
import { type Edition, healthyRoutes, loginForm, originOfEdition, pageRoute, type Routes } from './site-routes';

/** What is true of the URL that shows a fault. */
export type Truth =
  | 'blocked'
  // Of robots.txt:
  | 'failing'
  | 'none'
  | 'web-page'
  | 'withheld'
  // Of a page:
  | 'noindex'
  | 'gone'
  | 'redirects-to-blocked'
  | 'canonical-elsewhere'
  | 'refuses-gptbot';

export type Place = 'home' | 'keyPage' | 'robots' | 'script' | 'data' | 'otherLanguage';

export interface Fault {
  title: string;
  suits: SiteId[];
  /** Which of the site's URLs shows it. */
  at: Place;
  truth: Truth;
  /** The routes that it changes, given that URL and the site's main host. */
  routes(url: string, edition: Edition): Routes;
}

const PUBLIC: SiteId[] = ['wordpress', 'shopify', 'cloudflare', 'app', 'languages'];
/** Cloudflare serves its own lines whatever the origin answers, and their `Allow: /` outweighs `Disallow: /`. */
const OWN_FILE: SiteId[] = ['wordpress', 'shopify', 'app', 'languages'];

const answers =
  (route: Route): Fault['routes'] =>
  (url) => ({ [url]: route });

const closeHost: Fault['routes'] = (url) => ({ [new URL('/robots.txt', url).href]: 'User-agent: *\nDisallow: /\n' });

/** Adds a rule to the last `*` group, which is the owner's. */
const blockByRule: Fault['routes'] = (url, { plan }) => {
  const { origin, pathname } = new URL(url);
  const file = plan.robots(origin).replace(/^.*User-agent: \*\n/s, (start) => `${start}Disallow: ${pathname}\n`);
  return { [`${origin}/robots.txt`]: file };
};

const pageAt = ({ plan, language }: Edition, url: string) =>
  plan.pages[language]!.find(({ path }) => path === new URL(url).pathname)!;

const homePage = (edition: Edition) => pageRoute(edition, pageAt(edition, originOfEdition(edition)));

const TABLE = {
  closed: { title: 'The whole site is closed', suits: OWN_FILE, at: 'home', truth: 'blocked', routes: closeHost },
  'key-page-blocked': {
    title: 'A rule blocks a key page',
    suits: PUBLIC,
    at: 'keyPage',
    truth: 'blocked',
    routes: blockByRule,
  },
  'script-blocked': {
    title: 'A script that the pages need is blocked',
    suits: PUBLIC,
    at: 'script',
    truth: 'blocked',
    routes: blockByRule,
  },
  'data-blocked': {
    title: 'The app’s data is blocked',
    suits: ['app'],
    at: 'data',
    truth: 'blocked',
    routes: blockByRule,
  },
  'language-closed': {
    title: 'A language’s host is closed',
    suits: ['languages'],
    at: 'otherLanguage',
    truth: 'blocked',
    routes: closeHost,
  },
  'robots-503': {
    title: 'robots.txt answers 503',
    suits: [...OWN_FILE, 'staging'],
    at: 'robots',
    truth: 'failing',
    routes: answers(status(503)),
  },
  'robots-reset': {
    title: 'robots.txt resets the connection',
    suits: [...OWN_FILE, 'staging'],
    at: 'robots',
    truth: 'failing',
    routes: answers((request) => request.socket.resetAndDestroy()),
  },
  'robots-missing': {
    title: 'robots.txt is missing',
    suits: OWN_FILE,
    at: 'robots',
    truth: 'none',
    routes: answers(status(404)),
  },
  'robots-web-page': {
    title: 'robots.txt is a web page',
    suits: OWN_FILE,
    at: 'robots',
    truth: 'web-page',
    routes: (url, edition) => ({ [url]: homePage(edition) }),
  },
  'robots-login': {
    title: 'robots.txt redirects to a login',
    suits: OWN_FILE,
    at: 'robots',
    truth: 'withheld',
    routes: (url, edition) => withheldBy(redirect(edition.plan.loginPath), url, edition),
  },
  'robots-password-plugin': {
    title: 'robots.txt redirects to /?password-protected=login',
    suits: ['wordpress'],
    at: 'robots',
    truth: 'withheld',
    routes: (url, edition) => ({
      ...withheldBy(redirect('/?password-protected=login'), url, edition),
      [new URL('/', url).href]: (request, response) =>
        (request.url!.includes('password-protected=') ? loginForm(edition.plan) : homePage(edition))(request, response),
    }),
  },
  'robots-password-form': {
    title: 'robots.txt is a password form that answers 200',
    suits: OWN_FILE,
    at: 'robots',
    truth: 'withheld',
    routes: (url, edition) => withheldBy(loginForm(edition.plan), url, edition),
  },
  'robots-bot-check': {
    title: 'robots.txt meets a bot check',
    suits: PUBLIC,
    at: 'robots',
    truth: 'withheld',
    routes: (url, edition) => withheldBy(status(403, { 'cf-mitigated': 'challenge' }), url, edition),
  },
  'page-noindex': {
    title: 'A key page turns noindex',
    suits: PUBLIC,
    at: 'keyPage',
    truth: 'noindex',
    routes: (url, edition) => ({ [url]: pageRoute(edition, pageAt(edition, url), { robots: 'noindex, follow' }) }),
  },
  'page-404': {
    title: 'A key page answers 404',
    suits: PUBLIC,
    at: 'keyPage',
    truth: 'gone',
    routes: answers(status(404)),
  },
  'page-redirects-to-blocked': {
    title: 'A key page redirects to a blocked URL',
    suits: PUBLIC,
    at: 'keyPage',
    truth: 'redirects-to-blocked',
    // Browsers keep a 301, and would go on following it after the mend.
    routes: (url, { plan }) => ({ [url]: redirect(plan.blockedPath, 301, { 'cache-control': 'no-store' }) }),
  },
  'canonical-on-staging': {
    title: 'The home page’s canonical is on a staging host',
    suits: PUBLIC,
    at: 'home',
    truth: 'canonical-elsewhere',
    routes(url, edition) {
      const canonical = url.replace('//www.', '//staging.');
      return {
        [url]: pageRoute(edition, pageAt(edition, url), { canonical }),
        [`${canonical}*`]: behindLogin(homePage(edition)),
      };
    },
  },
  'firewall-refuses-gptbot': {
    title: 'A firewall answers 403 to GPTBot',
    // Cloudflare's file closes the site to GPTBot anyway.
    suits: OWN_FILE,
    at: 'home',
    truth: 'refuses-gptbot',
    routes: (_url, edition) =>
      Object.fromEntries(Object.entries(healthyRoutes(edition)).map(([url, route]) => [url, refusingGptBot(route)])),
  },
} satisfies Record<string, Fault>;

/** Strangers meet the gate, and whoever is logged in still gets the file. */
function withheldBy(gate: Route, url: string, { plan }: Edition): Routes {
  return { [url]: behindLogin(plan.robots(new URL(url).origin), gate) };
}

function refusingGptBot(route: Route): Route {
  return (request, response) =>
    handlerOf(/GPTBot/i.test(request.headers['user-agent'] ?? '') ? status(403) : route)(request, response);
}

export type FaultId = keyof typeof TABLE;

export const FAULTS: Record<FaultId, Fault> = TABLE;

export const faultsFor = (site: SiteId): FaultId[] =>
  (Object.keys(FAULTS) as FaultId[]).filter((id) => FAULTS[id].suits.includes(site));
