import { escapeUTF8 } from 'entities/escape';

const listOf =
  (root: string, entry: string) =>
  (urls: readonly string[]): string =>
    `<?xml version="1.0" encoding="UTF-8"?><${root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${urls.map((url) => `<${entry}><loc>${escapeUTF8(url)}</loc></${entry}>`).join('')}</${root}>`;

export const urlset = listOf('urlset', 'url');
export const sitemapIndex = listOf('sitemapindex', 'sitemap');
