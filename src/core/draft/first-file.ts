/** A robots.txt for a site that has none. It blocks nothing, and names no sitemap that we have not seen. */
export function firstFile(origin: string): string {
  return `User-agent: *\nDisallow:\n\n# If the site has a sitemap, check its URL and remove the # below.\n# Sitemap: ${origin}/sitemap.xml\n`;
}
