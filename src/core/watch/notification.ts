// All alerts that are due become one notification.
import { SEVERITIES } from '../issues/entry';
import { isSevere } from '../issues/severity';
import { count, formatNumber } from '../text/format';
import { capitalised } from '../text/join-sentences';
import { plainText, type Sentence } from '../text/sentence';
import { hostOf } from '../urls/web-url';
import type { Alerts } from './alerts';
import { describeFix, type IssueLine, issueLines } from './issue-wording';
import { lastSpell } from './site-issues';

const LINES_SHOWN = 4;

export interface Notification {
  /** The site that a click opens. Undefined for several, and then it opens the board. */
  origin?: string;
  title: string;
  message: string;
}

interface Line {
  /** The lowest comes first. */
  rank: number;
  words: Sentence;
  /** What a notification of this line alone says below it. */
  detail: Sentence;
}

const RANKS = { severe: 0, severeFix: 10, mild: 20, change: 30, mildFix: 40 };

function rankOf({ first: { severity } }: IssueLine, isFix: boolean): number {
  const [severe, mild] = isFix ? [RANKS.severeFix, RANKS.mildFix] : [RANKS.severe, RANKS.mild];
  return (isSevere(severity) ? severe : mild) + SEVERITIES.indexOf(severity);
}

function linesOf({ site, opened, fixed, change }: Alerts): Line[] {
  return [
    ...issueLines(site, opened).map((line) => ({
      rank: rankOf(line, false),
      words: line.whole,
      detail: lastSpell(line.first).detail,
    })),
    ...issueLines(site, fixed).map((line) => ({ rank: rankOf(line, true), words: describeFix(line), detail: [] })),
    ...(change ? [{ rank: RANKS.change, words: change.words, detail: [] }] : []),
  ].sort((a, b) => a.rank - b.rank);
}

function someOf(lines: readonly string[]): string {
  const more = lines.length - LINES_SHOWN;
  return [...lines.slice(0, LINES_SHOWN), ...(more > 0 ? [`and ${formatNumber(more)} more`] : [])].join('\n');
}

function forOneSite(alerts: Alerts): Notification {
  const { origin } = alerts.site;
  const [lead, ...others] = linesOf(alerts);
  // A change takes more words than a title has room for.
  const isChange = lead!.rank === RANKS.change;
  const below = [isChange ? lead!.words : capitalised(lead!.detail), ...others.map(({ words }) => words)];
  return {
    origin,
    title: `${hostOf(origin)}: ${isChange ? 'robots.txt changed' : plainText(lead!.words)}`,
    message: someOf(below.map(plainText).filter(Boolean)) || 'Click to see its history.',
  };
}

export function notificationFor(all: readonly Alerts[]): Notification {
  if (all.length === 1) return forOneSite(all[0]!);
  const leads = all.map((alerts) => ({ host: hostOf(alerts.site.origin), lines: linesOf(alerts) }));
  const areFixes = all.every(({ opened, change }) => opened.length === 0 && !change);
  return {
    title: `${count(all.length, 'watched site')} ${areFixes ? 'have fixes' : 'need a look'}`,
    message: someOf(
      leads
        .sort((a, b) => a.lines[0]!.rank - b.lines[0]!.rank)
        .map(
          ({ host, lines }) =>
            `${host}: ${plainText(lines[0]!.words)}${lines.length > 1 ? ` (and ${lines.length - 1} more)` : ''}`,
        ),
    ),
  };
}
