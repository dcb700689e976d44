// Pages as the tab and a stranger find them, for tests.
import { readResponse } from '../../src/core/page/indexing/read-response';
import { ORIGIN } from './support';

export const PAGE = `${ORIGIN}/a`;

export const meta = (name, value, more = {}) => ({
  kind: 'meta',
  name,
  value,
  place: 'head',
  history: 'loaded',
  ...more,
});

export const canonical = (value, more = {}) => ({
  kind: 'canonical',
  value,
  place: 'head',
  history: 'loaded',
  ...more,
});

export const hop = (url, status = 301, robotsHeaders = []) => ({ url, status, robotsHeaders });

export function response(status = 200, headers = {}, headersJoined = false) {
  const lines = Object.entries(headers).flatMap(([name, values]) => [values].flat().map((value) => ({ name, value })));
  return readResponse(status, lines, headersJoined);
}

export const rendered = (tags = [], more = {}) => ({
  url: PAGE,
  base: PAGE,
  tags,
  isCut: false,
  shownSince: 100,
  load: { url: PAGE, startedAt: 100, status: 0 },
  ...more,
});

export const navigated = (more = {}) => ({ url: PAGE, at: 110, hops: [], response: response(), ...more });

export const served = (tags = [], more = {}) => ({
  ...navigated({ at: 200 }),
  requested: PAGE,
  markup: { base: PAGE, tags, isCut: false },
  ...more,
});

export const failed = (failure) => ({ failure, response: undefined });
