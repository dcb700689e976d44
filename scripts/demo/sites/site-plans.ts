// The companies are made up. Each robots.txt has the marks and the kinds of rule that its platform writes.
import type { PagePlan, SitePlan } from './site-plan';

const pages = (...rows: [path: string, title: string, clicks: number][]): PagePlan[] =>
  rows.map(([path, title, clicks]) => ({ path, title, clicks }));

const disallow = (...paths: string[]): string => paths.map((path) => `Disallow: ${path}`).join('\n');

const wordpress: SitePlan = {
  title: 'WordPress with Yoast and a tracker',
  name: 'Fernhill Gardens',
  hosts: { en: 'www.fernhill' },
  robots: (origin) => `User-agent: *
Disallow: /wp-admin/
Allow: /wp-admin/admin-ajax.php

# START YOAST BLOCK
# ---------------------------
User-agent: *
${disallow('/?s=', '/page/*/?s=', '/search/')}

Sitemap: ${origin}/sitemap_index.xml
# ---------------------------
# END YOAST BLOCK
`,
  pages: {
    en: pages(
      ['/', 'Garden design and planting advice', 5120],
      ['/garden-design/', 'Garden design, from survey to planting', 3480],
      ['/how-to-prune-apple-trees/', 'How to prune apple trees', 2210],
      ['/plants-for-dry-shade/', 'Twelve plants for dry shade', 940],
      ['/category/vegetables/', 'Vegetables', 130],
      ['/contact/', 'Contact', 45],
    ),
  },
  blockedPath: '/search/roses/',
  script: '/wp-content/themes/fernhill/js/navigation.js?ver=2.4',
  style: '/wp-content/themes/fernhill/style.css?ver=2.4',
  sitemap: '/sitemap_index.xml',
  childSitemap: '/page-sitemap.xml',
  loginPath: '/wp-login.php',
  tracker: { host: 'tag.visitcount', path: '/v2/count.js?site=4471' },
};

const SHOP_ID = '58214039';
/** Shopify writes a rule again for the folders of languages. */
const inEachLanguage = (...paths: string[]): string[] => paths.flatMap((path) => [path, `/*${path}`]);
const allow = (...paths: string[]): string => paths.map((path) => `Allow: ${path}`).join('\n');
const SHOP_CHECKOUT = inEachLanguage('/checkout', '/checkouts/', '/orders');
const SHOP_INTERNALS = [`/${SHOP_ID}`, '/services', '/sf_*', '/cdn/wpm/*.js'];
const SHOP_FILTERS = ['*sort_by*', '*+*', '*%2B*', '*%2b*', '*filter*&*filter*'].map((end) => `/collections/${end}`);

const shopify: SitePlan = {
  title: 'A Shopify shop',
  name: 'Tidewater Wool',
  hosts: { en: 'www.tidewater' },
  robots: (origin) => `# Shopify storefront. The shop's pages are open to crawlers, and its checkout is not.

User-agent: *
${allow('/', ...inEachLanguage('/products/account', '/products/checkout', '/blogs/*checkout', '/account/login'))}
${disallow('/admin', ...inEachLanguage('/account', '/cart/', '/cart.js'), ...SHOP_CHECKOUT, ...SHOP_INTERNALS)}
${disallow(...inEachLanguage('/recommendations/products', ...SHOP_FILTERS))}
${disallow('/*?*preview_theme_id=*', '/*?*preview_script_id=*')}

User-agent: adsbot-google
${allow(...inEachLanguage('/products/', '/collections/', '/pages/', '/blogs/'))}
${disallow(...SHOP_CHECKOUT, ...SHOP_INTERNALS)}

Sitemap: ${origin}/sitemap.xml
`,
  pages: {
    en: pages(
      ['/', 'Knitwear from the coast', 8900],
      ['/collections/jumpers', 'Wool jumpers', 6150],
      ['/products/harbour-jumper', 'The Harbour jumper', 2730],
      ['/products/ribbed-beanie', 'Ribbed beanie', 1180],
      ['/blogs/journal/washing-wool', 'How to wash wool', 760],
      ['/pages/size-guide', 'Size guide', 95],
    ),
  },
  blockedPath: '/checkout',
  script: '/cdn/shop/t/7/assets/theme.js?v=1182',
  style: '/cdn/shop/t/7/assets/base.css?v=1182',
  sitemap: '/sitemap.xml',
  childSitemap: '/sitemap_products_1.xml?from=1&to=900',
  loginPath: '/password',
  tracker: { path: '/cdn/wpm/b41c7e9d.js' },
};

const CLOSED_BY_CLOUDFLARE = [
  'Amazonbot',
  'Applebot-Extended',
  'Bytespider',
  'CCBot',
  'ClaudeBot',
  'Google-Extended',
  'GPTBot',
  'meta-externalagent',
];

const cloudflare: SitePlan = {
  title: 'Behind Cloudflare’s managed file',
  name: 'The Millbrook Courier',
  hosts: { en: 'www.courier' },
  robots: (origin) => `# As a condition of accessing this website, heed the content signals below.
# Each says yes or no to one use: search, ai-input or ai-train.

# BEGIN Cloudflare Managed content

User-agent: *
Content-Signal: search=yes,ai-train=no
Allow: /

${CLOSED_BY_CLOUDFLARE.map((token) => `User-agent: ${token}\nDisallow: /\n`).join('\n')}
# END Cloudflare Managed Content

User-agent: *
${disallow('/newsroom/', '/print/')}

Sitemap: ${origin}/sitemap.xml
`,
  pages: {
    en: pages(
      ['/', 'News from Millbrook', 21_400],
      ['/news/', 'Latest news', 9300],
      ['/news/bridge-reopens', 'The old bridge reopens in May', 4100],
      ['/sport/rovers-win-the-cup', 'Rovers win the county cup', 2650],
      ['/whats-on/', 'What’s on this week', 870],
    ),
  },
  blockedPath: '/print/front-page',
  script: '/static/js/site.js',
  style: '/static/css/site.css',
  sitemap: '/sitemap.xml',
  loginPath: '/login',
  headers: { server: 'cloudflare' },
};

const app: SitePlan = {
  title: 'A script-rendered app',
  name: 'Roomfinder',
  hosts: { en: 'www.roomfinder' },
  robots: (origin) => `User-agent: *\nDisallow: /bookings/\n\nSitemap: ${origin}/sitemap.xml\n`,
  pages: {
    en: pages(
      ['/', 'Meeting rooms by the hour', 3300],
      ['/rooms/leeds', 'Meeting rooms in Leeds', 1900],
      ['/rooms/bristol', 'Meeting rooms in Bristol', 1240],
      ['/pricing', 'Prices', 410],
      ['/help', 'Help', 60],
    ),
  },
  blockedPath: '/bookings/new',
  script: '/assets/index-4f9a1c.js',
  style: '/assets/index-77be02.css',
  sitemap: '/sitemap.xml',
  loginPath: '/sign-in',
  data: '/api/pages.json',
};

const languages: SitePlan = {
  title: 'Three languages on three hosts',
  name: 'Alpine Paths',
  hosts: { en: 'www.alpinepaths', de: 'de.alpinepaths', fr: 'fr.alpinepaths' },
  robots: (origin) => `User-agent: *\nDisallow: /basket/\n\nSitemap: ${origin}/sitemap.xml\n`,
  pages: {
    en: pages(
      ['/', 'Walking holidays in the Alps', 4200],
      ['/tours/', 'All tours', 2600],
      ['/tours/mont-blanc/', 'Around Mont Blanc', 1750],
      ['/packing-list/', 'What to pack', 320],
    ),
    de: pages(
      ['/', 'Wanderurlaub in den Alpen', 3900],
      ['/touren/', 'Alle Touren', 2100],
      ['/touren/mont-blanc/', 'Rund um den Mont Blanc', 980],
      ['/packliste/', 'Was ins Gepäck gehört', 510],
    ),
    fr: pages(
      ['/', 'Randonnées dans les Alpes', 2800],
      ['/circuits/', 'Tous les circuits', 1500],
      ['/circuits/mont-blanc/', 'Le tour du Mont-Blanc', 2300],
      ['/%C3%A9quipement/', 'Équipement à prévoir', 190],
    ),
  },
  blockedPath: '/basket/',
  script: '/js/main.js',
  style: '/css/main.css',
  sitemap: '/sitemap.xml',
  loginPath: '/login',
};

const staging: SitePlan = {
  title: 'Staging behind a login',
  name: 'Oakline Kitchens',
  hosts: { en: 'staging.oakline' },
  robots: () => 'User-agent: *\nDisallow: /\n',
  pages: {
    en: pages(
      ['/', 'Kitchens made to measure', 0],
      ['/kitchens/', 'Our kitchens', 0],
      ['/kitchens/shaker/', 'The Shaker kitchen', 0],
      ['/showrooms/', 'Showrooms', 0],
    ),
  },
  blockedPath: '/quote/',
  script: '/build/app.js',
  style: '/build/app.css',
  sitemap: '/sitemap.xml',
  loginPath: '/login',
  isBehindLogin: true,
};

export const SITE_PLANS = { wordpress, shopify, cloudflare, app, languages, staging };

export type SiteId = keyof typeof SITE_PLANS;

export const SITE_IDS = Object.keys(SITE_PLANS) as SiteId[];
