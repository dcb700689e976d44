// An audit as the client gets it: without what the user left out, with their notes, and set against an earlier one.
import { botLabel, botNamed } from '../bots/lookup';
import type { Mark } from '../issues/intended';
import { createMatcher } from '../robots/matcher';
import {
  type Audit,
  type AuditFinding,
  HARMS,
  type SiteAudits,
  type Topic,
  worstHarmFirst,
} from '../stored/audit-record';
import { count, formatUtc, listSome } from '../text/format';
import { type Sentence, say } from '../text/sentence';
import { MORE_RULES } from './causes';
import { markOn } from './marks';
import { readNumberedFile } from './numbered-file';
import { addressOn } from './rule-findings';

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
  home: 'the home page',
  resources: 'the home page’s scripts and styles',
  languages: 'the other languages',
  'key-urls': 'the key URLs',
  clicks: 'the URLs with visits',
  sitemaps: 'the sitemaps',
  pages: 'the sampled pages',
  hosts: 'the host’s other addresses',
  bots: 'the answers to bots’ user agents',
  logs: 'the access log',
};

const named = (topics: readonly Topic[]): string =>
  listSome(
    topics.map((topic) => TOPIC_NAMES[topic]),
    topics.length,
  );

const isUrgent = (finding: AuditFinding): boolean => worstHarmFirst(finding, { harm: 'low' }) < 0;

/** A finding that has grown worse since it was left out comes back. */
const isLeftOut = (finding: AuditFinding, { leftOut }: Choices): boolean =>
  leftOut.some((each) => each.id === finding.id && worstHarmFirst(finding, each) >= 0);

const siteTextsIn = (findings: readonly AuditFinding[]): Set<string> =>
  new Set(
    findings
      .flatMap(({ evidence, affected }) => [...evidence, ...affected.flatMap(({ rows }) => rows)].flat())
      .flatMap((part) => (typeof part === 'string' ? [] : part.text)),
  );

/** A page's row would give a finding away that was left out, unless one that stays names the page too. */
function pagesToShow({ origin, pages, findings }: Audit, leftOut: readonly AuditFinding[]): Audit['pages'] {
  const [hidden, told] = [siteTextsIn(leftOut), siteTextsIn(findings.filter((each) => !leftOut.includes(each)))];
  return pages.filter(({ url }) => {
    const { text } = addressOn(origin, url);
    return !hidden.has(text) || told.has(text);
  });
}

function progressOf(audit: Audit, earlier: Audit, shown: (all: AuditFinding[]) => AuditFinding[]): Progress {
  const asksWork = ({ findings }: Audit, id: string): boolean =>
    findings.some((each) => each.id === id && each.harm !== 'note');
  const gone = shown(earlier.findings).filter(({ id }) => !asksWork(audit, id));
  // Rules past the limit share a finding, so one that has lost its own may still be among them.
  const mayBeFolded = ({ rule }: AuditFinding): boolean => rule !== undefined && asksWork(audit, MORE_RULES);
  const file = readNumberedFile(audit.file ?? '');
  // A URL that has only left the user's list, or their key URLs, is as blocked as before.
  function isOnlyUnlisted({ rule, topic }: AuditFinding): boolean {
    if (!rule?.url || (topic !== 'clicks' && topic !== 'key-urls')) return false;
    return !file || rule.origin !== audit.origin || !createMatcher(file, botNamed(audit.bot))(rule.url).allowed;
  }
  const fixed = gone.filter(
    (each) => audit.covered.includes(each.topic) && !mayBeFolded(each) && !isOnlyUnlisted(each),
  );
  return {
    since: earlier.at,
    fixed,
    notRechecked: gone.filter((each) => !fixed.includes(each)),
    newIds: shown(audit.findings).flatMap(({ id }) => (asksWork(earlier, id) ? [] : id)),
  };
}

function tally(findings: readonly AuditFinding[]): Sentence {
  const byHarm = HARMS.flatMap((harm) => {
    const amount = findings.filter((each) => each.harm === harm).length;
    return amount > 0 ? `${amount} ${harm}` : [];
  });
  return say`${count(findings.length, 'finding')}: ${listSome(byHarm, HARMS.length)}.`;
}

function verdict(
  { covered, failed }: Audit,
  findings: AuditFinding[],
  leftOut: AuditFinding[],
  hasIntended: boolean,
): Sentence[] {
  const [worst] = findings;
  const gaps = failed.length > 0 ? [say`This audit is incomplete: we could not fully check ${named(failed)}.`] : [];
  if (worst && isUrgent(worst)) return [say`Fix first: ${worst.title}.`, ...gaps];
  if (gaps.length > 0 || covered.length === 0 || leftOut.some(isUrgent)) return gaps;
  return [
    say`We found ${worst ? 'nothing urgent' : 'nothing to fix'} in ${named(covered)}${hasIntended ? ', apart from what is intended' : ''}.`,
  ];
}

export function present(audit: Audit, choices: Choices): Presentation {
  const kept = (all: AuditFinding[]): AuditFinding[] =>
    all.filter((each) => !isLeftOut(each, choices) && !markOn(each.markable, choices.marks));
  const shown = (all: AuditFinding[]): AuditFinding[] => kept(all).filter(({ harm }) => harm !== 'note');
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
    remarks: kept(audit.findings).filter(({ harm }) => harm === 'note'),
    pages: pagesToShow(audit, leftOut),
    leftOut,
    intended,
    notes: choices.notes,
    progress,
  };
}

export const describeAudit = ({ at, bot }: Audit): string => `${formatUtc(at)}, for ${botLabel(botNamed(bot))}`;
