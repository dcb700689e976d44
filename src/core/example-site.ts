/** No such host can exist, so its files are the ones below and are never requested. */
const HOST = 'demo-shop.example';

export const EXAMPLE_ORIGIN = `https://${HOST}`;
export const EXAMPLE_STAGING = `https://staging.${HOST}`;

const LIVE = `User-agent: *
Disallow: /*?sort=
Disallow: /guides/
Allow: /guides/sizes
Disallow: /cart
Disallow: /cart/add
Disallow: prices.html

User-agent: GPTBot
Disallow: /

Sitemap: ${EXAMPLE_ORIGIN}/sitemap.xml
`;

const SUBMITTED = ['/', '/hats/', '/guides/sizes', '/guides/panama-or-fedora'];

function bodyAt({ origin, pathname }: URL): [type: string, body: string] {
  if (pathname === '/robots.txt')
    return ['text/plain', origin === EXAMPLE_STAGING ? LIVE.replace('/guides/\n', '/hats/\n') : LIVE];
  if (pathname === '/sitemap.xml') return ['text/plain', SUBMITTED.map((path) => EXAMPLE_ORIGIN + path).join('\n')];
  return ['text/html', '<!doctype html><title>Demo shop</title><script src=/cart.js></script>'];
}

/** Whether an address is the example site's, or its staging site's. */
export function isExample(address: string): boolean {
  return `.${new URL(address).hostname}`.endsWith(`.${HOST}`);
}

/** Undefined for any URL that is not the example's. */
export function exampleResponse(address: string): Response | undefined {
  if (!isExample(address)) return undefined;
  const [type, body] = bodyAt(new URL(address));
  return Object.defineProperty(new Response(body, { headers: { 'content-type': type } }), 'url', { value: address });
}
