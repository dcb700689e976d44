// Stands in for guarded-fetch.ts, so that Node tests can run the code that fetches:
//   vi.mock('../../src/platform/net/guarded-fetch', () => import('../harness/node-network'));
// It looks up no name, and connects only to the loopback server that `connectTo` was given.
import { request } from 'node:http';
import { Readable } from 'node:stream';
import { BROWSER_REDIRECT_LIMIT } from '../../src/core/crawl/network-errors';
import { exampleResponse } from '../../src/core/example-site';
import { redirectCheckFor } from '../../src/core/urls/may-act';
import { isPrivateAddress } from '../../src/core/urls/private-hosts';
import { pageAddress } from '../../src/core/urls/web-url';

const REDIRECTS = [301, 302, 303, 307, 308];
const WITHOUT_BODY = [204, 205, 304];
const FAILURE_BY_CODE = { ECONNRESET: 'reset', ECONNREFUSED: 'refused' };

let server = null;

/** Takes what `startServer()` gave. A host that it does not serve fails as DNS would. With a `port`, its origins need none. */
export function connectTo(running) {
  server = running;
}

function whyUnreachable(url, initiator) {
  if (isPrivateAddress(url) && !isPrivateAddress(initiator)) return 'private-address';
  const { hostname, origin } = new URL(url);
  if (!server?.sites[hostname] && !server?.sites['*']) return 'dns';
  return origin === server.origin(hostname) ? undefined : 'refused';
}

function send(url, headers, signal) {
  const { host, port, pathname, search } = new URL(url);
  const options = {
    host: '127.0.0.1',
    port: server.port ?? port,
    path: pathname + search,
    headers: { ...headers, host },
    agent: false,
  };
  return new Promise((resolve, reject) => {
    const sent = request(options, resolve).on('error', reject);
    const stop = () => sent.destroy(new Error('Aborted'));
    signal.addEventListener('abort', stop);
    sent.on('close', () => signal.removeEventListener('abort', stop)).end();
    if (signal.aborted) stop();
  });
}

const linesOf = ({ rawHeaders }) =>
  rawHeaders.flatMap((name, at) => (at % 2 === 0 ? [{ name, value: rawHeaders[at + 1] }] : []));

/** Sets what only `fetch` can set on a response. */
const asFetched = (response, fields) =>
  Object.defineProperties(response, Object.fromEntries(Object.entries(fields).map(([key, value]) => [key, { value }])));

/** Answers as Chromium does. `file-with-login` and a test's own `tab` carry a cookie, which the demo sites take for a login. */
export async function guardedFetch(address, initiator, signal, kind = 'file', { headers, trust } = {}) {
  let url = pageAddress(address);
  const redirects = [];
  const example = exampleResponse(url);
  if (example) return { response: example, redirects };
  const withLogin = kind === 'file-with-login';
  for (;;) {
    const failure = whyUnreachable(url, redirects.at(-2)?.to ?? (redirects.length > 0 ? address : initiator));
    if (failure) return { failure, redirects };
    const message = await send(url, withLogin || kind === 'tab' ? { cookie: 'session=1' } : headers, signal).catch(
      (error) => error,
    );
    if (message instanceof Error) {
      return { failure: signal.aborted ? 'timeout' : (FAILURE_BY_CODE[message.code] ?? 'network'), redirects };
    }
    const status = message.statusCode;
    const lines = linesOf(message);
    if (!REDIRECTS.includes(status) || !message.headers.location) {
      const body = WITHOUT_BODY.includes(status) ? null : Readable.toWeb(message);
      const response = new Response(body, { status, headers: lines.map(({ name, value }) => [name, value]) });
      asFetched(response, { url, redirected: redirects.length > 0 });
      return { response, redirects, separateHeaders: response.headers.has('x-robots-tag') ? lines : undefined };
    }
    message.destroy();
    if (withLogin) return { response: asFetched(Response.error(), { url, type: 'opaqueredirect' }), redirects };
    if (redirects.length === BROWSER_REDIRECT_LIMIT) return { failure: 'redirect-loop', redirects };
    url = pageAddress(message.headers.location, url);
    if (!url) return { failure: 'network', redirects };
    redirects.push({ status, to: url, headers: lines });
    if (kind === 'page' && redirectCheckFor(address, trust)?.(url) === false) return { failure: 'may-act', redirects };
  }
}
