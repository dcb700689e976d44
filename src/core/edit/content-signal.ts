import { BING, GOOGLE } from '../bots/dialects';
import type { Stance } from '../explain/ai-stance';
import { aiStance } from '../explain/ai-stance';
import { preferenceKind } from '../explain/preferences';
import type { Dialect } from '../robots/dialect';
import type { Group, RobotsFile } from '../robots/file';
import { parseRobots } from '../robots/parse';
import type { RobotsRecord } from '../robots/record';
import { selectGroups } from '../robots/select-groups';
import { keepingComment } from '../robots/write-lines';
import type { Edit } from './apply-edits';
import { applyEdits } from './apply-edits';
import { placesForGroups } from './group-edits';

const generalGroups = (file: RobotsFile, dialect: Dialect): Group[] =>
  selectGroups(file, { tokens: ['*'], dialect }).groups;

/** The Content-Signal lines that are for every bot and every path. */
export function siteWideSignals(file: RobotsFile): RobotsRecord[] {
  const others = [BING, GOOGLE].flatMap((dialect) => generalGroups(file, dialect)).flatMap((group) => group.others);
  return [...new Set(others)].filter(
    (record) => preferenceKind(record) === 'content-signal' && !record.value.startsWith('/'),
  );
}

const isMostlyOut = ({ blocked, allowed }: Stance): boolean => blocked.length > allowed.length;

/**
 * The value for one signal. Blocking bots never yields a "yes", and a stated "no" stays until its bots are allowed
 * again.
 */
function answerFor(now: Stance[], before: Stance[], stated: string | undefined): string | undefined {
  if (now.every(isMostlyOut)) return 'no';
  if (now.some(({ state }) => state !== 'allowed')) return stated;
  return before.every(isMostlyOut) ? 'yes' : (stated ?? 'yes');
}

/** The file with its stance on AI bots stated for every bot. */
export function withSignal(file: RobotsFile, original: RobotsFile): RobotsFile {
  const [[training, ...inputs], [trainingBefore, ...inputsBefore]] = [aiStance(file), aiStance(original)];
  const stated = siteWideSignals(file);
  const kept = (key: string, values = 'yes|no'): string | undefined =>
    stated
      .map(({ value }) => new RegExp(`\\b${key}\\s*=\\s*(${values})\\b`, 'i').exec(value)?.[1]?.toLowerCase())
      .find(Boolean);
  const items = Object.entries({
    search: kept('search') ?? 'yes',
    'ai-input': answerFor(inputs, inputsBefore, kept('ai-input')),
    'ai-train': answerFor([training!], [trainingBefore!], kept('ai-train')),
    use: kept('use', 'immediate|reference|full'),
  }).map(([key, answer]) => answer && `${key}=${answer}`);
  const text = `Content-Signal: ${items.filter(Boolean).join(', ')}`;
  const edits = stated.map(({ line }): Edit => ({ place: 'replacing', line, text: keepingComment(file, line, text) }));
  // For Bing any line ends a run of agents, so it goes below the whole run.
  const lastAgent = generalGroups(file, BING)[0]?.agents.at(-1);
  if (edits.length === 0 && lastAgent) edits.push({ place: 'after', line: lastAgent.line, text });
  if (edits.length === 0) edits.push(placesForGroups(file, `User-agent: *\n${text}\nAllow: /`)[0]!);
  return parseRobots(applyEdits(file, edits));
}
