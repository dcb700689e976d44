import { knownBot } from '../../bots/lookup';
import { botInUserAgent, mayNameBot } from '../../bots/user-agents';
import { getOrInsertComputed } from '../../get-or-insert';
import { LOG_BOT_LIMIT } from '../../input-limits';
import { count } from '../../text/format';
import { dayAt } from './days';
import type { DetectedLog } from './detect-log';
import { findFields, type LogCorrections } from './find-fields';
import { cached, HitCounts } from './hit-counts';
import { type Hit, hitStream, plainAgent, urlFinder } from './hits';
import type { Log } from './log';
import { rowStream } from './log-rows';
import { type LogPreview, previewOf } from './preview';
import { type AddressList, type Verifier, verifierFor } from './verify';

const USER_AGENTS_CACHED = 20_000;
const START_CHARACTERS = 4096;

interface LoggedBot {
  name: string;
  verifier?: Verifier;
}

const mixed = (hash: number, value: number): number => Math.imul(hash ^ value, 0x01000193) >>> 0;

/** Saved logs hold it, so it cannot change. */
export function hashOfStart(text: string): number {
  let hash = 1;
  for (let at = 0; at < text.length; at++) hash = mixed(hash, text.charCodeAt(at));
  return hash;
}

export type Texts = AsyncIterable<string> | Iterable<string>;

export type LogReader = ReturnType<typeof logReader>;

/** Reading each visitor's date would slow a log down. */
const VISITORS_PER_SAMPLE = 8;

/** Adds up logs, each in its own format. With `lists`, bots' hits are verified. */
export function logReader(site: string, corrections: LogCorrections = {}, lists?: readonly AddressList[]) {
  const counts = new HitCounts(site);
  const totals = { botHits: 0, visitorHits: 0, unread: 0, uncounted: 0 };
  const urlOf = urlFinder(site);
  const bots = new Map<string, LoggedBot>();
  const starts: number[] = [];
  const visitorDays = new Set<number>();
  let hasAgents = false;
  let hasAddresses = false;
  let checksum = 1;
  let preview: LogPreview | undefined;

  const botIn = cached(USER_AGENTS_CACHED, (agent): LoggedBot | 'visitor' | 'uncounted' => {
    const name = mayNameBot(agent) && botInUserAgent(plainAgent(agent));
    if (!name) return 'visitor';
    const key = name.toLowerCase();
    if (!bots.has(key) && bots.size >= LOG_BOT_LIMIT && !knownBot(name)) return 'uncounted';
    return getOrInsertComputed(bots, key, () => ({ name, verifier: lists && verifierFor(name, lists) }));
  });

  function take(hit: Hit | undefined): void {
    if (!hit) return void totals.unread++;
    const { agent } = hit;
    const bot = botIn(agent);
    if (bot === 'visitor') {
      if (totals.visitorHits++ % VISITORS_PER_SAMPLE === 0) visitorDays.add(hit.day);
      return;
    }
    if (bot === 'uncounted') return void totals.uncounted++;
    const url = urlOf(hit);
    if (!url) return void totals.unread++;
    const { time, status } = hit;
    counts.add(url, bot.name, time, status, bot.verifier?.prove(hit.address) ?? 'claimed');
    totals.botHits++;
    checksum = mixed(mixed(checksum, dayAt(time) * 600 + status), url.length * 1000 + agent.length);
  }

  return {
    /**
     * Gives false, and reads nothing, for a log that starts as an earlier one did, where hits are too many to be
     * compared one by one. Throws a LimitError at a limit.
     */
    async read(detected: DetectedLog, start: string, texts: Texts): Promise<boolean> {
      const hash = hashOfStart(start.slice(0, START_CHARACTERS));
      if (starts.includes(hash) && !counts.times) return false;
      starts.push(hash);
      counts.startFile();
      const corrected = corrections[detected.format];
      const layout = corrected ? findFields(detected.sample, site, corrected) : detected.layout;
      hasAgents ||= layout.keys.agent !== undefined;
      hasAddresses ||= layout.keys.address !== undefined;
      preview ??= previewOf(detected, layout, site);
      const hits = hitStream(detected, layout, site, corrected ?? {}, take);
      const rows = rowStream(detected.syntax, hits.write);
      for await (const text of texts) rows.write(text);
      rows.end();
      hits.end();
      return true;
    },

    /** Throws, with the cause, where they gave no URL. The preview is of the first. */
    finish(): { log: Log; preview: LogPreview } {
      const { botHits, visitorHits, unread } = totals;
      if (botHits === 0)
        throw new Error(
          hasAgents
            ? `No bot asks for a URL in this log. It has ${count(visitorHits, 'visitor hit')}, and ${count(unread, 'line')} that could not be read.`
            : 'This log has no user agents, so bots cannot be told from visitors. Ask for one in the combined format.',
        );
      const listDays = [...bots.values()].flatMap(({ name, verifier }) => (verifier ? [[name, verifier.day]] : []));
      const log: Log = {
        ...totals,
        ...counts.result(),
        hasAddresses,
        visitorDays: [...visitorDays],
        verification: lists && { listDays: Object.fromEntries(listDays), suspectsProxy: counts.suspectsProxy },
        fingerprint: [starts.reduce(mixed), checksum, botHits, visitorHits].join('-'),
        starts,
      };
      return { log, preview: preview! };
    },
  };
}
