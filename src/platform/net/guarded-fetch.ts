import { exampleResponse } from '../../core/example-site';
import { redirectCheckFor, type Trust } from '../../core/urls/may-act';
import { isPrivateAddress } from '../../core/urls/private-hosts';
import { pageAddress } from '../../core/urls/web-url';
import { isFirefox } from '../environment';
import { fetchInChromium } from './chromium-guard';
import { fetchInFirefox } from './firefox-guard';
import type { Answer, RequestOptions } from './send';

export interface PageOptions {
  headers?: Record<string, string>;
  /** Decides which redirects are followed. */
  trust?: Trust;
}

const KINDS = {
  file: {},
  // Googlebot names no language, and some firewalls refuse a browser that sends no such header. `*` means any.
  page: { headers: { accept: 'text/html,application/xhtml+xml,*/*;q=0.8', 'accept-language': '*' } },
  // The one request that carries credentials follows no redirect, so they can reach no other address.
  'file-with-login': { credentials: 'include', redirect: 'manual' },
} satisfies Record<string, Omit<RequestOptions, 'signal'>>;

/**
 * The way our own pages and worker reach the network. `initiator` is the origin whose content gave us the URL,
 * or the URL's own origin when the user chose it. A public origin never leads us to a private one.
 */
export async function guardedFetch(
  address: string,
  initiator: string,
  signal: AbortSignal,
  kind: keyof typeof KINDS = 'file',
  { headers, trust }: PageOptions = {},
): Promise<Answer> {
  const url = pageAddress(address)!;
  const example = exampleResponse(url);
  if (example) return { response: example, redirects: [] };
  if (isPrivateAddress(url) && !isPrivateAddress(initiator)) return { failure: 'private-address', redirects: [] };
  const ofKind: Omit<RequestOptions, 'signal'> = KINDS[kind];
  const mayFollow = kind === 'page' ? redirectCheckFor(url, trust) : undefined;
  const options = { ...ofKind, signal, mayFollow, headers: { ...ofKind.headers, ...headers } };
  return (isFirefox ? fetchInFirefox : fetchInChromium)(url, initiator, options);
}
