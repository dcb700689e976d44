import { BING } from '../bots/dialects';
import { GOOGLEBOT } from '../bots/lookup';
import { fileOrEmpty } from '../compare/versions';
import { rulesAreKnown } from '../crawl/file-status';
import { closureFor, isKeptOut } from '../explain/site-closure';
import { intentOf, markableFinding } from '../issues/intended';
import { severityOf } from '../issues/severity';
import { type Fault, type Finding, lint, unfold } from '../lint';
import { adviceOn } from '../lint/advice';
import { type FaultId, SITE_CLOSED_FAULTS } from '../lint/finding';
import { lineText } from '../robots/source-lines';
import { say, verbatim } from '../text/sentence';
import { hideCredentials } from '../urls/web-url';
import { type AuditFacts, fileInUse } from './facts';
import { faultTitle } from './fault-titles';
import { markOn } from './marks';
import { type AuditResult, type Found, finding, findingId, passed } from './results';
import { causeAt } from './rule-findings';

/** Notes that say nothing which the rest of the report does not. */
const REMARKS: FaultId[] = ['preference', 'clean-param', 'site-closed'];
/** The fault is a rule's effect, which other checks may show too. So each of its lines is a cause of its own. */
const OF_A_RULE: FaultId[] = [...SITE_CLOSED_FAULTS, 'blocked-assets'];

function fromFault(facts: AuditFacts, fault: Finding, isParted: boolean): Found {
  const snapshot = fileInUse(facts);
  const file = fileOrEmpty(snapshot.outcome);
  const markable = markableFinding(snapshot.origin, file, fault);
  const { id, severity, line, sentence, fix, repeats, author } = fault;
  const cause = OF_A_RULE.includes(id) ? causeAt({ snapshot, line }) : undefined;
  const isClosure = SITE_CLOSED_FAULTS.includes(id);
  const others = repeats.length > 0 ? ' Treat the other lines likewise.' : '';
  const correction = fix ? `Replace line ${line} as follows.${others}` : `Delete line ${line}.${others}`;
  const mark = isParted && markOn(markable, facts.marks) ? ' intended' : '';
  const isWholeBlock = severity === 'error';
  const found = finding(facts, {
    ...(isClosure
      ? { issue: 'site-blocked', variant: isWholeBlock ? undefined : 'partly' }
      : { issue: 'robots-error', variant: severity }),
    // The linter speaks for the search engines, whichever bot the audit is for.
    bot: GOOGLEBOT,
    cause: `${id} ${severity}${mark}`,
    markable,
    ...cause,
    title: [isClosure ? fault.message.replace(/\.$/, '') : faultTitle(id)],
    evidence: [...(isClosure ? [] : [sentence]), ...(author ? [[author]] : [])],
    rows: [fault, ...repeats]
      .filter((each) => each.line > 0)
      .map((each) => say`Line ${each.line}: ${verbatim(hideCredentials(lineText(file, each.line)))}`),
    fix: [fix === undefined ? adviceOn(id) : correction],
    lines: fix ? hideCredentials(fix) : undefined,
  });
  if (id !== 'blocked-assets' || !cause) return found;
  // Where the pages show such a rule's effect, the two are one finding.
  const emptiesPages = facts.issues.groups.some(
    (group) => group.cause === cause.cause && group.issue.id === 'needs-javascript',
  );
  return { ...found, id: findingId(emptiesPages ? 'needs-javascript' : 'blocked-resources', cause.cause) };
}

/** Parts a fault's lines where each is a cause of its own, and those that are marked as intended from the rest. */
function parted(fault: Finding, isIntended: (line: Fault) => boolean): Finding[] {
  const parts = Map.groupBy(unfold([fault]), (each) => (OF_A_RULE.includes(each.id) ? each : isIntended(each)));
  return [...parts.values()].map(([first, ...repeats]) => ({
    ...first!,
    repeats,
    repeatLines: repeats.map(({ line }) => line),
  }));
}

/** The rule that blocks the site for Googlebot only because two groups have run together. */
function closureByJoin(facts: AuditFacts): string | undefined {
  const snapshot = fileInUse(facts);
  const file = fileOrEmpty(snapshot.outcome);
  const isByJoin = isKeptOut(file, GOOGLEBOT) && !isKeptOut(file, { ...GOOGLEBOT, dialect: BING });
  return isByJoin ? causeAt({ snapshot, line: closureFor(file, GOOGLEBOT)!.rule.line })!.cause : undefined;
}

export function* fileFaults(facts: AuditFacts): Iterable<AuditResult | undefined> {
  const snapshot = fileInUse(facts);
  const { outcome, origin } = snapshot;
  if (outcome.kind !== 'found' || !rulesAreKnown(snapshot)) return;
  const [file, intent] = [fileOrEmpty(outcome), intentOf(facts.marks)];
  const faults = (yield* lint({ file, origin, contentType: outcome.contentType }))
    .filter(({ severity, id }) => severity !== 'note' || !REMARKS.includes(id))
    // The sitemaps' own check names the rule.
    .filter(({ id }) => id !== 'blocked-sitemap' || facts.bot !== GOOGLEBOT.name)
    .flatMap((fault) => parted(fault, (each) => intent.ofFault(origin, file, each) !== undefined));
  if (faults.every(({ severity }) => severity === 'note'))
    yield passed(say`robots.txt loads, and we found no mistake in how it is written.`);
  const joined = closureByJoin(facts);
  for (const fault of faults) {
    const found = fromFault(
      facts,
      fault,
      faults.some((other) => other !== fault && other.id === fault.id),
    );
    // The fix is then to part the groups, and not to delete the other bot's rule.
    yield joined && fault.id === 'shared-group' && fault.severity === 'error'
      ? {
          ...found,
          id: findingId('site-blocked', joined),
          issue: 'site-blocked',
          cause: joined,
          severity: severityOf({ id: 'site-blocked' }, {}, GOOGLEBOT),
          title: say`Another bot’s rule blocks the whole site for Googlebot`,
          leads: true,
        }
      : found;
  }
}
