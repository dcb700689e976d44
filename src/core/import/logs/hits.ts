// From a log's rows to its requests.
import { getOrInsertComputed } from '../../get-or-insert';
import { readTypedUrl } from '../../urls/typed-url';
import { isPlainPath, pageAddress } from '../../urls/web-url';
import { isBareAddress } from '../rows/ip-addresses';
import { dayAt } from './days';
import type { DetectedLog } from './detect-log';
import { addressIn, type FieldKeys, findFields, isTarget, type LogLayout, letters, showsMethod } from './find-fields';
import { cached } from './hit-counts';
import { isNamed, keysOf, type LogRow } from './line-readers';

const LAYOUTS_PER_SHAPE = 8;
const TRIES_PER_SHAPE = 50;
const REQUESTS_HELD = 2000;
/** Vercel writes a row for each message of a request, all under this name. */
const REQUEST_ID = 'requestId';

/** One request. Each part is worked out on demand, since most requests are visitors' and need only their user agent. */
export class Hit {
  constructor(
    private readonly row: LogRow,
    private readonly layout: LogLayout,
  ) {}

  private cell(key: string | undefined): string {
    const cell = key === undefined ? undefined : this.row.cell(key);
    return cell === undefined || cell === '-' ? '' : cell;
  }

  /** As the log writes it, which may be escaped. */
  get agent(): string {
    return this.cell(this.layout.keys.agent);
  }

  /** A path with its query, or a full URL. Anything else was no request for a page. */
  get target(): string {
    const { keys, pathStart, isEscapedTwice } = this.layout;
    let target = this.cell(keys.request);
    if (pathStart) target = pathStart === 'host' ? `https://${target}` : target[0] === '/' ? target : `/${target}`;
    else if (target[0] !== '/' && target[0] !== 'h') target = target.slice(target.indexOf(' ') + 1);
    const version = target.lastIndexOf(' HTTP/');
    if (version !== -1) target = target.slice(0, version);
    const query = this.cell(keys.query);
    if (query && query !== '?' && !target.includes('?')) target += query[0] === '?' ? query : `?${query}`;
    return isEscapedTwice ? target.replace(/%25(?=[\da-f]{2})/gi, '%') : target;
  }

  get host(): string {
    return this.cell(this.layout.keys.host);
  }

  /** 0 where there is none. */
  get status(): number {
    const status = Number(this.cell(this.layout.keys.status));
    return Number.isInteger(status) && status >= 100 && status < 600 ? status : 0;
  }

  /** In seconds since 1970, or 0 where there is none. */
  get time(): number {
    const { keys, clockKey, readTime } = this.layout;
    const clock = this.cell(clockKey);
    return readTime(clock ? `${this.cell(keys.time)} ${clock}` : this.cell(keys.time));
  }

  get day(): number {
    return dayAt(this.time);
  }

  get address(): string {
    return addressIn(this.cell(this.layout.keys.address));
  }
}

/** IIS writes a user agent's spaces as `+`, and CDNs escape it once or twice. */
export function plainAgent(agent: string): string {
  if (agent.includes(' ')) return agent;
  return agent.replace(/\+|%(?:25)?([2-7][\da-f])/gi, (_, hex?: string) =>
    hex ? String.fromCharCode(Number.parseInt(hex, 16)) : ' ',
  );
}

/** Rows that are built otherwise than the first ones get a layout of their own. */
function layoutFinder(
  { format, sample }: DetectedLog,
  main: LogLayout,
  site: string,
  corrections: FieldKeys,
): (row: LogRow) => LogLayout | undefined {
  const shapes = new Map([[format, { layouts: [main], tries: 0 }]]);
  const needsMethod = showsMethod(sample);
  const has = (row: LogRow, key: string | undefined): boolean => key !== undefined && row.cell(key) !== undefined;

  function learn(row: LogRow): LogLayout | undefined {
    const { request, agent, status, address } = main.keys;
    // One row says little by itself, so it takes after the first ones where it can.
    const inherited = isTarget(row.cell(request!) ?? '') ? { request, agent, status } : {};
    const client = address && isBareAddress(row.cell(address) ?? '') ? { address } : {};
    const layout = findFields([row], site, { ...inherited, ...client, ...corrections });
    const { keys } = layout;
    if (!keys.request || !keys.agent) return undefined;
    // An error message may quote a request, but has no status.
    const isRequest = (!needsMethod || showsMethod([row])) && (!status || new Hit(row, layout).status !== 0);
    return isNamed(keys.request) || isRequest ? layout : undefined;
  }

  return (row) => {
    const known = shapes.get(row.shape) ?? getOrInsertComputed(shapes, row.shape, () => ({ layouts: [], tries: 0 }));
    const { layouts } = known;
    for (const layout of layouts) if (has(row, layout.keys.request) && has(row, layout.keys.agent)) return layout;
    const learnt = layouts.length < LAYOUTS_PER_SHAPE && known.tries++ < TRIES_PER_SHAPE ? learn(row) : undefined;
    if (learnt) layouts.push(learnt);
    return learnt ?? layouts.find(({ keys }) => has(row, keys.request));
  };
}

/** `take` gets each request once, and undefined for a row that is none. */
export function hitStream(
  detected: DetectedLog,
  layout: LogLayout,
  site: string,
  corrections: FieldKeys,
  take: (hit: Hit | undefined) => void,
) {
  const layoutOf = layoutFinder(detected, layout, site, corrections);
  // A spreadsheet's header may have been spelt anew.
  const isId = (key: string): boolean =>
    detected.syntax.kind === 'table' ? letters([key]) === letters([REQUEST_ID]) : key === REQUEST_ID;
  const idKey = keysOf(detected.sample).find(isId);
  let older = new Map<string, Hit>();
  let newer = new Map<string, Hit>();
  const fullness = (hit: Hit): number => 2 * Number(hit.agent !== '') + Number(hit.status !== 0);

  function release(): void {
    for (const hit of older.values()) take(hit);
    older = newer;
    newer = new Map();
  }

  return {
    write(row: LogRow | undefined) {
      const own = row && layoutOf(row);
      const hit = own && new Hit(row, own);
      const id = idKey && row?.cell(idKey);
      if (!hit || !id || id === '-') return take(hit);
      const held = older.has(id) ? older : newer;
      if (!held.has(id) || fullness(hit) > fullness(held.get(id)!)) held.set(id, hit);
      if (newer.size === REQUESTS_HELD) release();
    },
    end(): void {
      release();
      release();
    },
  };
}

const HOSTS_CACHED = 10_000;

/** The site, unless the log names another host. A log seldom has the scheme, and behind a proxy its port misleads. */
function originFor(host: string, site: string): string {
  const name = host.toLowerCase().replace(/:\d+$/, '');
  if (name === new URL(site).hostname || !/^([\w-]+\.)+[a-z][a-z\d-]+$/.test(name)) return site;
  return readTypedUrl(host.replace(/:(80|443)$/, ''), site)?.origin ?? site;
}

/** Apache and nginx write bytes past ASCII as `\xc3`. */
const unescaped = (target: string): string =>
  target.replace(/\\x([\da-f]{2})/gi, (_, hex: string) => `%${hex.toUpperCase()}`).replace(/\\(["\\])/g, '$1');

/** Gives undefined for a request that is for no URL. */
export function urlFinder(site: string): (hit: Hit) => string | undefined {
  const originOfHost = cached(HOSTS_CACHED, (host) => originFor(host, site));
  return ({ target, host }) => {
    const full = target[0] === '/' ? undefined : /^https?:\/\/([^/?#]+)(.*)$/i.exec(target);
    const path = full ? full[2]!.replace(/^\/?/, '/') : target;
    if (path[0] !== '/') return undefined;
    const name = full?.[1] ?? host;
    const origin = name ? originOfHost(name) : site;
    return isPlainPath(path) ? origin + path : pageAddress(origin + unescaped(path));
  };
}
