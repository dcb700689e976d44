// An audit as the client gets it: without what the user left out, with their notes, and set against an earlier one.

import { botLabel, botNamed } from '../bots/lookup';
import { CATALOGUE } from '../issues/catalogue';
import { SEVERITIES } from '../issues/entry';
import type { Mark } from '../issues/intended';
import { isWorse } from '../issues/severity';
import type { Audit, AuditFinding, SiteAudits, Topic } from '../stored/audit-record';
import { count, formatUtc, listSome } from '../text/format';
import { listSentences } from '../text/join-sentences';
import { type Sentence, say } from '../text/sentence';
import { MORE_RULES } from './causes';
import { markOn } from './marks';

/** The id of the note on the whole report. */
export const WHOLE_REPORT = '';

export interface Choices extends Pick<SiteAudits, 'leftOut' | 'notes'> {
  earlier?: Audit;
  marks: readonly Mark[];
}

export interface Progress {
  since: number;
  fixed: AuditFinding[];
  /** No longer found, but not looked for either. */
  notRechecked: AuditFinding[];
  newIds: string[];
}

export interface Presentation extends Omit<Audit, 'findings'>, Pick<SiteAudits, 'notes'> {
  summary: Sentence[];
  /** Those that ask for work. */
  findings: AuditFinding[];
  remarks: AuditFinding[];
  leftOut: AuditFinding[];
  intended: { finding: AuditFinding; mark: Mark }[];
  progress?: Progress;
}

const TOPIC_NAMES: Record<Topic, string> = {
  file: 'robots.txt',
  pages: 'the pages',
  'key-urls': 'the key URLs’ rules',
  sitemaps: 'the sitemaps',
  hosts: 'the host’s other forms',
  bots: 'the responses to bots’ user agents',
  logs: 'the access log',
};

const named = (topics: readonly Topic[]): string =>
  listSome(
    topics.map((topic) => TOPIC_NAMES[topic]),
    topics.length,
  );

/** The issue's name, and then its facts. */
export const findingTitle = ({ issue, title }: AuditFinding): Sentence => say`${CATALOGUE[issue].name}: ${title}`;

const isUrgent = ({ severity }: AuditFinding): boolean => isWorse(severity, 'low');

/** A finding that has grown worse since it was left out comes back. */
const isLeftOut = (finding: AuditFinding, { leftOut }: Choices): boolean =>
  leftOut.some((each) => each.id === finding.id && !isWorse(finding.severity, each.severity));

const urlsIn = (findings: readonly AuditFinding[]): Set<string> => new Set(findings.flatMap(({ urls = [] }) => urls));

/** A page's row would give a finding away that was left out, unless one that stays names the page too. */
function pagesToShow({ pages, findings }: Audit, leftOut: readonly AuditFinding[]): Audit['pages'] {
  const hidden = urlsIn(leftOut);
  const shown = urlsIn(findings.filter((each) => !leftOut.includes(each)));
  return pages.filter(({ url }) => !hidden.has(url) || shown.has(url));
}

function progressOf(audit: Audit, earlier: Audit, shown: (all: AuditFinding[]) => AuditFinding[]): Progress {
  const asksWork = ({ findings }: Audit, id: string): boolean =>
    findings.some((each) => each.id === id && each.severity !== 'note');
  const gone = shown(earlier.findings).filter(({ id }) => !asksWork(audit, id));
  // Rules past the limit share a finding, so one that has lost its own may still be among them.
  const mayBeFolded = ({ rule }: AuditFinding): boolean => rule !== undefined && asksWork(audit, MORE_RULES);
  const fixed = gone.filter((each) => audit.fixedIds.includes(each.id) && !mayBeFolded(each));
  return {
    since: earlier.at,
    fixed,
    notRechecked: gone.filter((each) => !fixed.includes(each)),
    newIds: shown(audit.findings).flatMap(({ id }) => (asksWork(earlier, id) ? [] : id)),
  };
}

function tally(findings: readonly AuditFinding[]): Sentence {
  const bySeverity = SEVERITIES.flatMap((severity) => {
    const amount = findings.filter((each) => each.severity === severity).length;
    return amount > 0 ? `${amount} ${severity}` : [];
  });
  return say`${count(findings.length, 'issue')}: ${listSome(bySeverity, SEVERITIES.length)}.`;
}

function verdict(
  { covered, failed, scope }: Audit,
  findings: AuditFinding[],
  leftOut: AuditFinding[],
  hasIntended: boolean,
): Sentence[] {
  const [worst] = findings;
  const gaps = failed.length > 0 ? [say`This audit is incomplete: we could not fully check ${named(failed)}.`] : [];
  if (worst && isUrgent(worst)) return [say`Fix first: ${findingTitle(worst)}.`, ...gaps];
  if (gaps.length > 0 || covered.length === 0 || leftOut.some(isUrgent)) return gaps;
  const others = covered.filter((topic) => topic !== 'pages').map((topic) => [TOPIC_NAMES[topic]]);
  const checked = listSentences(covered.includes('pages') ? [...others, scope] : others, covered.length);
  const apart = hasIntended ? ', apart from what is intended' : '';
  return [
    say`${worst || leftOut.length > 0 ? 'Nothing urgent' : 'No issues'}${apart}${apart && ','} in what was checked: ${checked}.`,
  ];
}

export function present(audit: Audit, choices: Choices): Presentation {
  const kept = (all: AuditFinding[]): AuditFinding[] =>
    all.filter((each) => !isLeftOut(each, choices) && !markOn(each.markable, choices.marks));
  const shown = (all: AuditFinding[]): AuditFinding[] => kept(all).filter(({ severity }) => severity !== 'note');
  const findings = shown(audit.findings);
  const leftOut = audit.findings.filter((each) => isLeftOut(each, choices));
  const intended = audit.findings.flatMap((finding) => {
    const mark = markOn(finding.markable, choices.marks);
    return mark && !leftOut.includes(finding) ? { finding, mark } : [];
  });
  const progress = choices.earlier && progressOf(audit, choices.earlier, shown);
  const news =
    progress && say`Since ${formatUtc(progress.since)}: ${progress.fixed.length} fixed, ${progress.newIds.length} new.`;
  return {
    ...audit,
    summary: [
      audit.opening,
      ...(findings.length > 0 ? [tally(findings)] : []),
      ...verdict(audit, findings, leftOut, intended.length > 0),
      ...(news ? [news] : []),
    ],
    findings,
    remarks: kept(audit.findings).filter(({ severity }) => severity === 'note'),
    pages: pagesToShow(audit, leftOut),
    leftOut,
    intended,
    notes: choices.notes,
    progress,
  };
}

export const describeAudit = ({ at, bot }: Audit): string => `${formatUtc(at)}, for ${botLabel(botNamed(bot))}`;
