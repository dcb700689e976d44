import { knownBot } from '../../bots/lookup';
import { botInUserAgent, mayNameBot } from '../../bots/user-agents';
import { remembered } from '../../remembered';
import { count } from '../../text/format';
import { readTypedUrl } from '../../urls/typed-url';
import { originOf, pageAddress, robotsUrl } from '../../urls/web-url';
import { isPlainPath } from '../rows/url-cell';
import { UrlList } from '../rows/url-list';
import type { Chunks } from '../unpack/chunks';
import type { NotRead } from '../unpack/not-read';
import { type Hit, type LineReader, lineReader } from './log-lines';

export interface RobotsFetches {
  bot: string;
  origin: string;
  /** 0 where the log has none. */
  status: number;
  hits: number;
}

export interface LogCounts {
  botHits: number;
  visitorHits: number;
  /** Lines that are no request for a URL. */
  unread: number;
  /** Bot hits that were left out, because the log names too many bots. */
  uncounted: number;
}

/** What is kept of a log: no address, no time, and of visitors only their count. */
export interface Log extends LogCounts {
  list: UrlList;
  bots: string[];
  /** For each URL, pairs of a bot's index and its hits. */
  hits: number[][];
  robotsFetches: RobotsFetches[];
  /** The other files of its archive. */
  notRead?: NotRead[];
}

export function eachBotOn({ hits, bots }: Log, place: number, take: (bot: string, hits: number) => void): void {
  const pairs = hits[place]!;
  for (let at = 0; at < pairs.length; at += 2) take(bots[pairs[at]!]!, pairs[at + 1]!);
}

const LONGEST_LINE = 100_000;
const USER_AGENTS_KEPT = 20_000;
export const LOG_BOT_LIMIT = 500;
const VISITOR = -1;
const UNCOUNTED = -2;

/** A slice of a string keeps the whole alive, and with it the visitors' lines. */
const detached = (text: string): string => ` ${text}`.slice(1);

/** The site, unless the log names another host. A log seldom has the scheme, and behind a proxy its port misleads. */
function originFor(host: string, site: string): string {
  const name = host.toLowerCase().replace(/:\d+$/, '');
  if (name === new URL(site).hostname || !/^([\w-]+\.)+[a-z][a-z\d-]+$/.test(name)) return site;
  return readTypedUrl(host.replace(/:(80|443)$/, ''), site)?.origin ?? site;
}

/** Apache and nginx write bytes past ASCII as `\xc3`. */
const unescaped = (target: string): string =>
  target.replace(/\\x([\da-f]{2})/gi, (_, hex: string) => `%${hex.toUpperCase()}`).replace(/\\(["\\])/g, '$1');

function urlFinder(site: string): (hit: Hit) => string | undefined {
  const origins = new Map<string, string>();
  const originOfHost = (host: string): string =>
    origins.get(host) ?? remembered(origins, detached(host), () => originFor(host, site));
  return ({ target, host }) => {
    const full = target[0] === '/' ? undefined : /^https?:\/\/([^/?#]+)(.*)$/i.exec(target);
    const path = full ? full[2]!.replace(/^\/?/, '/') : target;
    if (path[0] !== '/') return undefined;
    const name = full?.[1] ?? host;
    const origin = name ? originOfHost(name) : site;
    return isPlainPath(path) ? origin + path : pageAddress(origin + unescaped(path));
  };
}

async function eachLine(chunks: Chunks, decoder: TextDecoder, takeLine: (line: string) => void): Promise<void> {
  let unfinished = '';
  for await (const chunk of chunks) {
    const text = decoder.decode(chunk, { stream: true });
    const lines = text.split(text.includes('\r') ? /\r\n?|\n/ : '\n');
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop()!.slice(0, LONGEST_LINE);
    for (const line of lines) takeLine(line);
  }
  takeLine(unfinished);
}

/** Adds up logs, each in its own format and encoding. */
export interface LogReader {
  read(chunks: Chunks, decoder: TextDecoder): Promise<void>;
  /** Throws, with the cause, where they gave no URL. */
  finish(): Log;
}

export function logReader(site: string | undefined): LogReader {
  if (!site) throw new Error('This is an access log, which holds only paths. Enter its site above, then add it again.');
  const log: Log = {
    list: new UrlList(),
    bots: [],
    hits: [],
    robotsFetches: [],
    botHits: 0,
    visitorHits: 0,
    unread: 0,
    uncounted: 0,
  };
  const urlOf = urlFinder(site);
  const botsByAgent = new Map<string, number>();
  const botsByName = new Map<string, number>();
  const fetches = new Map<string, RobotsFetches>();
  let hasAgents = false;

  function botOf(userAgent: string): number {
    if (!mayNameBot(userAgent)) return VISITOR;
    const known = botsByAgent.get(userAgent);
    if (known !== undefined) return known;
    if (botsByAgent.size === USER_AGENTS_KEPT) botsByAgent.clear();
    const own = detached(userAgent);
    const name = botInUserAgent(own);
    const listed = (): number =>
      log.bots.length < LOG_BOT_LIMIT || knownBot(name!) ? log.bots.push(name!) - 1 : UNCOUNTED;
    const bot = name ? remembered(botsByName, name.toLowerCase(), listed) : VISITOR;
    botsByAgent.set(own, bot);
    return bot;
  }

  function countHit(bot: number, url: string, status: string): void {
    // Whoever sent the request chose its host, so that host gets no more trust than a link on the site.
    const place = log.list.placeOf(url) ?? log.list.add(detached(url), site);
    const pairs = log.hits[place];
    let at = 0;
    while (pairs && at < pairs.length && pairs[at] !== bot) at += 2;
    if (!pairs) log.hits.push([bot, 1]);
    else if (at === pairs.length) pairs.push(bot, 1);
    else pairs[at + 1]!++;
    log.botHits++;
    if (!url.endsWith('/robots.txt') || url !== robotsUrl(originOf(url))) return;
    const fetch = {
      bot: log.bots[bot]!,
      origin: originOf(log.list.urls[place]!),
      status: Number(status) || 0,
      hits: 0,
    };
    remembered(fetches, `${bot} ${place} ${fetch.status}`, () => fetch).hits++;
  }

  function take(hit: ReturnType<LineReader>): void {
    if (hit === 'remark') return;
    if (!hit) return void log.unread++;
    hasAgents ||= hit.userAgent !== undefined;
    const bot = botOf(hit.userAgent ?? '');
    if (bot === VISITOR) return void log.visitorHits++;
    if (bot === UNCOUNTED) return void log.uncounted++;
    const url = urlOf(hit);
    if (url) countHit(bot, url, hit.status);
    else log.unread++;
  }

  return {
    read(chunks, decoder) {
      const readLine = lineReader();
      return eachLine(chunks, decoder, (raw) => {
        const line = raw.trim();
        if (line) take(readLine(line));
      });
    },
    finish() {
      if (!hasAgents)
        throw new Error(
          'This log has no user agents, so bots cannot be told from visitors. Ask for one in the combined format.',
        );
      if (log.botHits === 0)
        throw new Error(
          `No bot asks for a URL in this log. It has ${count(log.visitorHits, 'visitor hit')}, and ${count(log.unread, 'line')} that could not be read.`,
        );
      return { ...log, robotsFetches: [...fetches.values()] };
    },
  };
}
