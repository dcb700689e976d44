// Brings what versions 1 and 2 of `workspaces` saved of a source into today's format. No other file knows those shapes.
import { NO_DAY } from '../import/logs/days';
import { detectLog } from '../import/logs/detect-log';
import type { LogCorrections } from '../import/logs/find-fields';
import type { HitKind } from '../import/logs/log';
import { hashOfStart } from '../import/logs/read-log';
import { type FileContent, type LogTaker, readFile, readParts, startOf } from '../import/read-file';
import { detectLayout } from '../import/sheets/detect-layout';
import { type Choices, readSheets } from '../import/sheets/read-sheets';
import { unpackSheets } from '../import/sheets/saved-copy';
import { contentOf, type Sheet } from '../import/sheets/sheet';
import { packContent } from '../import/source';
import type { SavedContent } from '../list/workspace';
import type { Control } from '../task';
import { robotsUrl } from '../urls/web-url';

interface Reading {
  site: string | undefined;
  choices: Choices;
  corrections?: LogCorrections;
}

/** Version 1 counted hits by bot alone, and kept statuses only for robots.txt. */
interface UndatedLog {
  list: { urls: string[] };
  bots: string[];
  /** For each URL, pairs of a bot's index and its hits. */
  hits: number[][];
  robotsFetches: { bot: string; origin: string; status: number; hits: number }[];
}

const undatedKind = (bot: string, status: number): HitKind => ({ bot, day: NO_DAY, status, proof: 'claimed' });

async function upgradeLog(saved: Blob): Promise<Blob> {
  const text = await saved.text();
  const stored = JSON.parse(text);
  if ('kinds' in stored) return saved;
  const { bots, robotsFetches, hits, ...kept }: UndatedLog = stored;
  const kinds = bots.map((bot) => undatedKind(bot, 0));
  for (const [origin, fetches] of Map.groupBy(robotsFetches, (fetch) => fetch.origin))
    hits[kept.list.urls.indexOf(robotsUrl(origin))] = fetches.flatMap((fetch) => [
      kinds.push(undatedKind(fetch.bot, fetch.status)) - 1,
      fetch.hits,
    ]);
  // Its lines are gone, so it is known by its counts.
  const hash = hashOfStart(text);
  const log = { ...kept, kinds, hits, unlisted: [], hasAddresses: true, fingerprint: `${hash}`, starts: [hash] };
  return new Blob([JSON.stringify(log)]);
}

/** Version 1 saved a table's file as it was given, and took a log in columns for a table. */
async function readOldTable(
  file: Blob,
  { site, choices, corrections }: Reading,
  control: Control,
): Promise<FileContent> {
  // An archive's other logs were never part of its table.
  const leaveOutOtherLogs: LogTaker = async (name, start) => {
    const log = detectLog(start, site);
    if (!name || !log || log.syntax.kind === 'table') return undefined;
    return log.layout.keys.agent ? 'log' : 'no-agents';
  };
  const parts = await readParts(file, choices.encoding, control, leaveOutOtherLogs);
  const isLog = (sheet: Sheet): boolean => detectLog(startOf(sheet, choices.encoding), site) !== undefined;
  const isList = (sheet: Sheet): boolean =>
    !isLog(sheet) && detectLayout(contentOf(sheet, choices.encoding), site).score > 0;

  // Reading it as a log would drop any list beside it.
  if (parts.sheets.some(isLog) && !parts.sheets.some(isList)) {
    // A log that is refused, for want of a site or of bots, keeps its URLs as a table.
    const log = await readFile(file, site, choices, control, { corrections }).catch(() => undefined);
    control.signal.throwIfAborted();
    if (log) return log;
  }
  return readSheets(file, parts, site, choices, control);
}

/** No file that starts so was ever taken as a table. */
const isJson = async (content: Blob): Promise<boolean> => (await content.slice(0, 2).text()) === '{"';

/**
 * For a table or a log. What is up to date stays as it is, even under its former kind, since another tab may have upgraded
 * it after this one read its record.
 */
export async function upgradeSource(saved: SavedContent, reading: Reading, control: Control): Promise<SavedContent> {
  const { content } = saved;
  if (await isJson(content)) return { kind: 'log', content: await upgradeLog(content) };
  if (await unpackSheets(content)) return saved;
  const read = await readOldTable(content, reading, control);
  return { kind: read.kind, content: packContent(read) };
}
