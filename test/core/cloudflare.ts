/** The lines that Cloudflare puts in front of a site's file, here closed to the given bots. */
export const cloudflare = (...tokens) =>
  `# BEGIN Cloudflare Managed content\n\nUser-agent: *\nContent-Signal: search=yes,ai-train=no\nAllow: /\n\n${tokens
    .map((token) => `User-agent: ${token}\nDisallow: /\n\n`)
    .join('')}# END Cloudflare Managed Content\n\n`;
