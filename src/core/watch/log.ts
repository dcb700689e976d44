// A watched site's history as one list: its changes, and each time that an issue opened or ended.
import { type Sentence, say } from '../text/sentence';
import { type ChangeEvent, timeOf } from './events';
import { describeFix, lineOf } from './issue-wording';
import { asDuring, isMeant, type SiteIssues, type TrackedIssue } from './site-issues';

export interface LogEntry {
  /** Stays the same as the history grows. */
  key: string;
  at: number;
  words: Sentence;
  /** Set where it is a change to robots.txt. */
  event?: ChangeEvent;
}

function entriesOf(issue: TrackedIssue): LogEntry[] {
  return issue.spells.flatMap((spell, index) => {
    const { from, to, isUnfixed } = spell;
    const line = lineOf(asDuring(issue, spell));
    if (to === undefined && isMeant(issue)) return [];
    const opening = { key: `${from} ${issue.key}`, at: from, words: line.whole };
    const goesOn = to === undefined || (isUnfixed && issue.spells[index + 1]?.from === to);
    if (goesOn) return [opening];
    return [
      opening,
      {
        key: `${to} end ${issue.key}`,
        at: to,
        words: isUnfixed ? say`Ended, but not proved fixed: ${line.whole}` : describeFix(line),
      },
    ];
  });
}

/** The newest first. */
export function siteLog(events: readonly ChangeEvent[], { issues }: SiteIssues): LogEntry[] {
  const changes = events.map((event) => ({ key: String(event.at), at: timeOf(event), words: event.words, event }));
  return [...changes, ...issues.flatMap(entriesOf)].sort((a, b) => a.at - b.at).reverse();
}
