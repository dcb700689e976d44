// The platforms, plugins and CDNs that write a robots.txt.

export interface Builder {
  id: string;
  name: string;
  /** Each list is one way to recognise it, and all of a list must be in the file. Text is compared in lower case. */
  signs: string[][];
  /** Where its lines are changed. It reads after "Change it ". */
  where: string;
  /** A CDN adds its lines in front of whatever the origin serves, so no upload changes them. */
  isCdn?: true;
  /** The platform that it is a plugin of. */
  runsOn?: string;
  /** The builder whose signs its files have too, and that they are not from. */
  replaces?: string;
  /** Its own values. `every` is for a file that cannot be edited. */
  disallows?: Values | 'every';
  allows?: Values;
  /** The groups that it writes besides `*`, in lower case. */
  agents?: string[];
  /** Those of its own rules that are known to do harm, and so still raise an alarm. */
  harmful?: Values;
  /** Those of its own rules that close folders with scripts or styles, which do harm too. */
  assets?: Values;
  /** Set where the values above are its whole stock file, so that any other rule was added. */
  isStockWhole?: true;
}

type Values = Pick<RegExp, 'test'>;

function compile(list: string): RegExp {
  const escaped = list.trim().replace(/[.*+?^$()|[\]\\]/g, '\\$&');
  return new RegExp(`^(${escaped.replaceAll('…', '.*').replaceAll('#', '\\d+').replace(/\s+/g, '|')})$`);
}

/** A value that is one of these, in which `…` stands for any text and `#` for a number. */
function oneOf(list: string): Values {
  // The popup loads this table before its first paint, and needs one platform's rules at most.
  let pattern: RegExp | undefined;
  function test(value: string): boolean {
    pattern ??= compile(list);
    return pattern.test(value);
  }
  return { test };
}

const DRUPAL_PAGES =
  'admin/ comment/reply/ filter/tips… node/add/ search/ user/register… user/password… user/login… user/logout… logout/ media/oembed';

const IN_SHOPIFY = 'under Online Store, Themes, Edit code, in the template robots.txt.liquid';

/** Shopify writes most rules twice, the second time for a language's folder. */
const inEachLanguage = (list: string): string => `${list} ${list.replace(/(^|\s)\//g, '$1/*/')}`;

export const BUILDERS = [
  {
    id: 'cloudflare-sync',
    name: 'Cloudflare',
    signs: [['# begin cloudflare bot preference sync', '# end cloudflare bot preference sync']],
    where: 'in its dashboard, under Security Settings, Configure AI bot policies',
    isCdn: true,
  },
  {
    id: 'cloudflare',
    name: 'Cloudflare',
    signs: [
      ['# begin cloudflare managed content', '# end cloudflare managed content'],
      ['# cloudflare managed robots.txt to block ai related bots'],
      ['# as a condition of accessing this website', 'content signal'],
    ],
    where: 'in its dashboard, under Security Settings, Bot traffic',
    isCdn: true,
  },
  {
    id: 'yoast',
    name: 'Yoast',
    signs: [['# start yoast block', '# end yoast block']],
    where: 'in WordPress, under Yoast SEO, Tools, File editor',
    runsOn: 'wordpress',
    disallows: oneOf('/?s= /page/*/?s= /search/ /wp-json/ /?rest_route='),
  },
  {
    id: 'rank-math',
    name: 'Rank Math',
    signs: [['# this file is automatically added by rank math']],
    where: 'in WordPress, under Rank Math, General Settings, Edit robots.txt, unless the site has a real file',
    runsOn: 'wordpress',
  },
  {
    id: 'woocommerce',
    name: 'WooCommerce',
    signs: [['/uploads/wc-logs/', '/uploads/woocommerce_uploads/']],
    where: 'with WordPress’s robots_txt filter, an SEO plugin, or a real file in the site’s root',
    runsOn: 'wordpress',
    disallows: oneOf(
      '…/wc-logs/ …/woocommerce_uploads/ …/woocommerce_transient_files/ /*?add-to-cart= /*?*add-to-cart=',
    ),
  },
  {
    id: 'wordpress',
    name: 'WordPress',
    signs: [['/wp-admin/\n', '/wp-admin/admin-ajax.php']],
    where: 'with the robots_txt filter, an SEO plugin, or a real file in the site’s root',
    disallows: oneOf('…/wp-admin/'),
    allows: oneOf('…/wp-admin/admin-ajax.php'),
    isStockWhole: true,
  },
  {
    id: 'shopify-2026',
    name: 'Shopify',
    signs: [['# shopify storefront.'], ['disallow: /sf_*', 'allow: /products/account']],
    replaces: 'shopify',
    where: IN_SHOPIFY,
    disallows: oneOf(`/admin /# /cdn/wpm/*.js /services /sf_* /*?*ls=*&ls=* /*?*ls%3*ls%3* /*?*oseid=*
      /*?*preview_theme_id=* /*?*preview_script_id=* ${inEachLanguage(`
      /cart/ /cart.js /checkout /checkouts/ /orders /account /recommendations/products /collections/*sort_by*
      /collections/*filter*&*filter* /collections/*+* /collections/*%2B* /collections/*%2b* /blogs/*+* /blogs/*%2B*
      /blogs/*%2b*`)}`),
    allows: oneOf(
      `/ ${inEachLanguage(`
      /products/ /collections/ /pages/ /blogs/ /account/login /pages/checkout /products/account /products/orders
      /products/checkout /collections/account /collections/orders /collections/checkout /blogs/*account /blogs/*orders
      /blogs/*checkout`)}`,
    ),
    agents: ['adsbot-google'],
    isStockWhole: true,
  },
  {
    id: 'shopify',
    name: 'Shopify',
    signs: [['# we use shopify as our ecommerce platform'], ['preview_theme_id', '/checkouts', '/collections/*']],
    where: IN_SHOPIFY,
    disallows: oneOf(`
      /admin /cart /cart/ /carts /cart.js …/cart.js /checkout /checkout/ /checkouts/ /orders /account /# /#/checkouts /#/orders
      /sf_* /a/downloads/-/* /search /policies/ */policies/ /*/policies/ /apple-app-site-association /.well-known/shopify/monorail
      /cdn/wpm/*.js …/recommendations/products /services/login_with_shop …*sort_by* …/collections/*+* …/collections/*%2B*
      …/collections/*%2b* …/blogs/*+* …/blogs/*%2B* …/blogs/*%2b* …/collections/*filter*&*filter* /*?*oseid=*
      …preview_theme_id* …preview_script_id* …design_theme_id* …ls=*&ls=* …ls%3D*%3Fls%3D* …ls%3d*%3fls%3d* …-remote`),
    agents: ['adsbot-google', 'nutch', 'ahrefsbot', 'ahrefssiteaudit', 'mj12bot', 'pinterest'],
    isStockWhole: true,
  },
  {
    id: 'wix',
    name: 'Wix',
    signs: [['# auto generated, go to seo tools']],
    where: 'in the dashboard’s Robots.txt Editor',
    disallows: oneOf('*?lightbox= /_partials* /pro-gallery-webapp/v1/galleries/* /_api/*'),
    allows: oneOf('/'),
    agents: ['adsbot-google', 'adsbot-google-mobile', 'petalbot', 'dotbot', 'ahrefsbot'],
    isStockWhole: true,
  },
  {
    id: 'squarespace',
    name: 'Squarespace',
    signs: [['# squarespace robots txt']],
    where:
      'under Settings, Crawlers, which has one box for search engines and one for AI bots. The lines cannot be edited',
    disallows: 'every',
    allows: oneOf('…'),
    harmful: oneOf('/'),
  },
  {
    id: 'drupal',
    name: 'Drupal',
    signs: [['# paths (clean urls)', '# paths (no clean urls)']],
    where: 'in the real file, and in Composer’s file-mapping, or the scaffold writes it back',
    disallows: oneOf(`
      /core/ /profiles/ /includes/ /misc/ /modules/ /scripts/ /themes/ /web.config /cron.php /install.php /update.php /xmlrpc.php
      …README.txt …README.md /CHANGELOG.txt /INSTALL….txt /LICENSE.txt /MAINTAINERS.txt /UPGRADE.txt /*/media/oembed
      ${['/', '/index.php/', '/?q=', '/index.php/*/'].flatMap((start) => DRUPAL_PAGES.split(' ').map((page) => start + page)).join(' ')}`),
    allows: oneOf('/core/*.… /profiles/*.… /misc/*.… /modules/*.… /themes/*.…'),
    assets: oneOf('/core/ /profiles/ /misc/ /modules/ /themes/'),
    isStockWhole: true,
  },
  {
    id: 'joomla',
    name: 'Joomla',
    signs: [['# if the joomla site is installed within a folder']],
    where: 'in the real file in the site’s root',
    disallows: oneOf(`
      /administrator/ /api/ /bin/ /cache/ /cli/ /components/ /includes/ /installation/ /language/ /layouts/ /libraries/ /logs/
      /modules/ /plugins/ /tmp/ /templates/ /media/ /images/`),
    harmful: oneOf('/images/'),
    assets: oneOf('/components/ /modules/ /plugins/ /templates/ /media/'),
    isStockWhole: true,
  },
  {
    id: 'prestashop',
    name: 'PrestaShop',
    signs: [['# robots.txt automatically generated by prestashop']],
    where: 'in the real file. Generating the file again erases your edits',
    disallows: /^\/\*([?&]\w+=|controller=[\w-]+)$/,
    allows: oneOf('*/modules/*.…'),
  },
  {
    id: 'magento',
    name: 'Magento',
    signs: [['/pkginfo/', '/sendfriend/', '/*sid=']],
    where: 'under Content, Design, Configuration, Search Engine Robots',
    disallows: oneOf(
      '/index.php/ /*? /checkout/ /app/ /lib/ /*.php$ /pkginfo/ /report/ /var/ /catalog/ /customer/ /sendfriend/ /review/ /*SID=',
    ),
    harmful: oneOf('/*?'),
  },
  {
    id: 'nuxt',
    name: 'Nuxt',
    signs: [['# start nuxt-robots', '# end nuxt-robots']],
    where:
      'in public/_robots.txt or the module’s config. If the whole site is blocked, look at site.indexable and NUXT_SITE_ENV',
  },
  {
    id: 'ghost',
    name: 'Ghost',
    signs: [['disallow: /ghost/\n', 'disallow: /email/\n', 'disallow: /r/\n']],
    where: 'in a robots.txt in the theme’s root',
    disallows: oneOf('/ghost/ /email/ /r/ /p/ /webmentions/receive/ /members/api/comments/counts/ /.ghost/…'),
    isStockWhole: true,
  },
  {
    id: 'blogger',
    name: 'Blogger',
    signs: [['disallow: /share-widget\n', 'disallow: /search\n']],
    where: 'under Settings, Crawlers and indexing, as a custom robots.txt, which replaces the whole file',
    disallows: oneOf('/search /share-widget'),
    allows: oneOf('/'),
    agents: ['mediapartners-google'],
    harmful: oneOf('/search'),
    isStockWhole: true,
  },
] as const satisfies Builder[];

export type BuilderId = (typeof BUILDERS)[number]['id'];
