import { createServer } from 'node:http';
import { createServer as createSecureServer } from 'node:https';

export const text =
  (body, headers = {}) =>
  (_request, response) =>
    response.writeHead(200, { 'content-type': 'text/plain', ...headers }).end(body);

export const status =
  (code, headers = {}) =>
  (_request, response) =>
    response.writeHead(code, { 'content-type': 'text/html', ...headers }).end(`<title>${code}</title><h1>${code}</h1>`);

export const redirect = (location, code = 302) => status(code, { location });

export const html = (head = '', body = '<p>A page.</p>', headers = {}) =>
  text(
    `<!doctype html><html lang="en"><head><meta charset="utf-8"><title>A page</title><link rel="icon" href="data:,">${head}</head><body>${body}</body></html>`,
    {
      'content-type': 'text/html',
      ...headers,
    },
  );

/**
 * One loopback server for many sites, told apart by host name. A site maps paths to handlers, or to
 * plain text; `*` stands for any other path. Change `sites` at any time. With a certificate, it serves https.
 */
export async function startServer(sites = {}, certificate = undefined) {
  const requests = [];
  const server = certificate ? createSecureServer(certificate) : createServer();
  server.on('request', (request, response) => {
    const host = request.headers.host.split(':')[0];
    // A browser that uses this server as its proxy sends the whole URL.
    const path = request.url.replace(/^http:\/\/[^/]+/, '').split('?')[0];
    requests.push({ host, path, headers: request.headers });
    const site = sites[host] ?? sites['*'] ?? {};
    const route = site[path] ?? site['*'] ?? (path === '/robots.txt' ? status(404) : html());
    (typeof route === 'function' ? route : text(route))(request, response);
  });
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  const { port } = server.address();
  let made = 0;
  const origin = (host) => `${certificate ? 'https' : 'http'}://${host}:${port}`;
  return {
    sites,
    requests,
    origin,
    /** Adds a site under a fresh name, so that no cached copy of it exists, and gives its origin. */
    site(routes, host = `site${++made}.localhost`) {
      sites[host] = typeof routes === 'object' && !ArrayBuffer.isView(routes) ? routes : { '/robots.txt': routes };
      return origin(host);
    },
    serve(site, path, route) {
      sites[new URL(site).hostname][path] = route;
    },
    hits: (site, path = '/robots.txt') =>
      requests.filter((each) => each.host === new URL(site).hostname && each.path === path).length,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
