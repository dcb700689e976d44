import { BING, GOOGLE } from '../bots/dialects';
import { aiStance, type Stance } from '../explain/ai-stance';
import { preferenceKind } from '../explain/preferences';
import type { Dialect } from '../robots/dialect';
import type { Group, RobotsFile, RobotsRecord } from '../robots/file';
import { selectGroups } from '../robots/select-groups';
import { replacementOf, withEdits } from './apply-edits';
import { placesForGroups } from './group-edits';
import { isLocked, lockedError, unlockedGroups } from './locked-lines';
import { HEADINGS, hasHeading } from './policy-marks';

const generalGroups = (file: RobotsFile, dialect: Dialect): Group[] =>
  unlockedGroups(file, selectGroups(file, { tokens: ['*'], dialect }).groups);

/** Whether a CDN states the signal. A second line of the owner's could only repeat or contradict it. */
export function hasLockedSignal(file: RobotsFile): boolean {
  return file.records.some((record) => isLocked(file, record) && preferenceKind(record) === 'content-signal');
}

/** The owner's Content-Signal lines that are for every bot and every path. */
export function siteWideSignals(file: RobotsFile): RobotsRecord[] {
  const others = [BING, GOOGLE].flatMap((dialect) => generalGroups(file, dialect)).flatMap((group) => group.others);
  return [...new Set(others)].filter(
    (record) => preferenceKind(record) === 'content-signal' && !record.value.startsWith('/'),
  );
}

const isMostlyOut = ({ blocked, allowed }: Stance): boolean => blocked.length > allowed.length;

/** Whether the file keeps out enough bots for a Content-Signal line to have something to refuse. */
export function hasRefusal([training, ...inputs]: readonly Stance[]): boolean {
  return isMostlyOut(training!) || inputs.every(isMostlyOut);
}

/**
 * The value for one signal. Letting a bot crawl is no consent to a use, so a "yes" is only ever the owner's own. A
 * stated "no" stays until its bots are allowed again.
 */
function answerFor(now: Stance[], before: Stance[], stated: string | undefined): string | undefined {
  if (now.every(isMostlyOut)) return 'no';
  const isLetBackIn = before.every(isMostlyOut) && now.every(({ state }) => state === 'allowed');
  return isLetBackIn && stated === 'no' ? undefined : stated;
}

/** The file with its stance on AI bots stated for every bot. */
export function withSignal(file: RobotsFile, original: RobotsFile): RobotsFile {
  const [training, ...inputs] = aiStance(file);
  const [trainingBefore, ...inputsBefore] = aiStance(original);
  function lineFrom(stated: string): string {
    const kept = (key: string, values = 'yes|no'): string | undefined =>
      new RegExp(`\\b${key}\\s*=\\s*(${values})\\b`, 'i').exec(stated)?.[1]?.toLowerCase();
    const items = Object.entries({
      search: kept('search'),
      'ai-input': answerFor(inputs, inputsBefore, kept('ai-input')),
      'ai-train': answerFor([training!], [trainingBefore!], kept('ai-train')),
      use: kept('use', 'immediate|reference|full'),
    }).flatMap(([key, answer]) => (answer ? `${key}=${answer}` : []));
    return items.length > 0 ? `Content-Signal: ${items.join(', ')}` : '';
  }
  const signals = siteWideSignals(file);
  // The groups that we made for allowed bots hold copies, which must not fall behind.
  const copies = file.groups
    .filter((group) => hasHeading(file, group, HEADINGS.allowed))
    .flatMap(({ others }) => others.filter(({ text }) => signals.some((signal) => signal.text === text)));
  const edits = [...new Set([...signals, ...copies])].map(({ line, value }) =>
    replacementOf(file, line, lineFrom(value)),
  );
  const text = lineFrom('');
  if (edits.length === 0 && hasLockedSignal(file)) throw lockedError(file, 'writes this site’s Content-Signal');
  if (edits.length === 0 && text) {
    // For Bing any line ends a run of agents, so it goes below the whole run.
    const lastAgent = generalGroups(file, BING)[0]?.agents.at(-1);
    edits.push(
      lastAgent
        ? { place: 'after', line: lastAgent.line, text }
        : placesForGroups(file, `User-agent: *\n${text}\nAllow: /`)[0]!,
    );
  }
  return withEdits(file, edits);
}
