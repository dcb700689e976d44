import { createServer, type IncomingHttpHeaders, type OutgoingHttpHeaders, type RequestListener } from 'node:http';
import { createServer as createSecureServer, type ServerOptions } from 'node:https';
import type { AddressInfo } from 'node:net';
import { MADE_UP_NAME } from '../../src/core/page/requests/missing-page';

/** A handler, or a body to serve as plain text. */
export type Route = RequestListener | string | Uint8Array;

/** Routes by path; `*` stands for any other. */
export type Site = Record<string, Route>;

export interface Server {
  /** By host name. Change them at any time. */
  sites: Record<string, Site>;
  requests: { host: string; path: string; headers: IncomingHttpHeaders }[];
  origin(host: string): string;
  /** Adds a site, or just its robots.txt, and gives its origin. A fresh name means that no cached copy of it exists. */
  site(routes: Site | Route, host?: string): string;
  serve(site: string, path: string, route: Route): void;
  hits(site: string, path?: string): number;
  close(): void;
}

export const text =
  (body: string | Uint8Array, headers: OutgoingHttpHeaders = {}): RequestListener =>
  (_request, response) =>
    response.writeHead(200, { 'content-type': 'text/plain', ...headers }).end(body);

export const status =
  (code: number, headers: OutgoingHttpHeaders = {}): RequestListener =>
  (_request, response) =>
    response.writeHead(code, { 'content-type': 'text/html', ...headers }).end(`<title>${code}</title><h1>${code}</h1>`);

export const redirect = (location: string, code = 302, headers: OutgoingHttpHeaders = {}): RequestListener =>
  status(code, { location, ...headers });

export const handlerOf = (route: Route): RequestListener => (typeof route === 'function' ? route : text(route));

/** Any cookie or credentials count as a login. */
export const behindLogin =
  (inside: Route, outside: Route = status(401, { 'www-authenticate': 'Basic realm="staging"' })): RequestListener =>
  (request, response) =>
    handlerOf(request.headers.cookie || request.headers.authorization ? inside : outside)(request, response);

export const html = (head = '', body = '<p>A page.</p>', headers: OutgoingHttpHeaders = {}): RequestListener =>
  text(
    `<!doctype html><html lang="en"><head><meta charset="utf-8"><title>A page</title><link rel="icon" href="data:,">${head}</head><body>${body}</body></html>`,
    {
      'content-type': 'text/html',
      ...headers,
    },
  );

/** One loopback server for many sites, told apart by host name. With a certificate, it serves https. */
export async function startServer(sites: Record<string, Site> = {}, certificate?: ServerOptions): Promise<Server> {
  const requests: Server['requests'] = [];
  const server = certificate ? createSecureServer(certificate) : createServer();
  server.on('request', (request, response) => {
    const host = request.headers.host!.split(':')[0]!;
    // A browser that uses this server as its proxy sends the whole URL.
    const path = request.url!.replace(/^http:\/\/[^/]+/, '').split('?')[0]!;
    requests.push({ host, path, headers: request.headers });
    const site = sites[host] ?? sites['*'] ?? {};
    const isMissing = path === '/robots.txt' || path.includes(MADE_UP_NAME);
    const route = site[path] ?? site['*'] ?? (isMissing ? status(404) : html());
    handlerOf(route)(request, response);
  });
  await new Promise<void>((listening) => server.listen(0, '127.0.0.1', listening));
  const { port } = server.address() as AddressInfo;
  let made = 0;
  const origin = (host: string): string => `${certificate ? 'https' : 'http'}://${host}:${port}`;
  return {
    sites,
    requests,
    origin,
    site(routes, host = `site${++made}.localhost`) {
      sites[host] = typeof routes === 'object' && !ArrayBuffer.isView(routes) ? routes : { '/robots.txt': routes };
      return origin(host);
    },
    serve(site, path, route) {
      sites[new URL(site).hostname]![path] = route;
    },
    hits: (site, path = '/robots.txt') =>
      requests.filter((each) => each.host === new URL(site).hostname && each.path === path).length,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
