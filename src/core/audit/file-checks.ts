import { BING } from '../bots/dialects';
import { GOOGLEBOT, knownBot } from '../bots/lookup';
import { compareVersions } from '../compare/comparison';
import type { CauseSummary } from '../compare/summary';
import { fileOrEmpty } from '../compare/versions';
import { describeAudience } from '../compare/wording';
import { rulesAreKnown } from '../crawl/file-status';
import { judgeFor } from '../crawl/judge';
import { FAILURES } from '../crawl/snapshot';
import { describeGate, describeOutcome, reasonFor } from '../crawl/verdict-wording';
import { aiStance } from '../explain/ai-stance';
import { isKeptOut } from '../explain/site-closure';
import { lint } from '../lint';
import { adviceOn } from '../lint/advice';
import type { Severity } from '../lint/finding';
import { type FaultId, SITE_CLOSED_FAULTS } from '../lint/finding';
import { lineText } from '../robots/source-lines';
import { describeKeyUrls, judgeKeyUrls } from '../sites/key-urls';
import { count, listSome } from '../text/format';
import type { SiteText } from '../text/sentence';
import { say, verbatim } from '../text/sentence';
import { hideCredentials, robotsUrl } from '../urls/web-url';
import type { AuditFacts, AuditResult, Harm } from './facts';
import { EVIDENCE_KEPT, finding, judgedLine, passed, unchecked } from './facts';

export function* fileAnswer({ snapshot, ownCopy }: AuditFacts): Iterable<AuditResult> {
  const { outcome, origin } = snapshot;
  const evidence = [say`${verbatim(robotsUrl(origin))}: ${describeOutcome(outcome)}.`];
  const reason = reasonFor(judgeFor(outcome, GOOGLEBOT)('/'), outcome, GOOGLEBOT);
  if (outcome.kind === 'server-error') {
    yield finding(
      'critical',
      say`robots.txt fails, which stops Google from crawling the site`,
      [...evidence, [reason]],
      say`Serve the file with status 200, or answer 404 if there is none.`,
    );
  }
  if (ownCopy) yield unchecked(say`Whether crawlers get the supplied robots.txt. ${describeGate(snapshot)!}`);
  else if (!rulesAreKnown(snapshot))
    yield unchecked(
      say`The rules of robots.txt, its sitemaps and its stance on AI bots. ${describeGate(snapshot) ?? reason}`,
    );
  else if (outcome.kind !== 'found')
    yield finding(
      'low',
      say`The site has no robots.txt`,
      [...evidence, [reason]],
      say`Add one if some URLs should not be crawled, and to name the sitemaps.`,
    );
}

const HARM_OF_SEVERITY: Record<Severity, Harm> = { error: 'high', warning: 'medium', note: 'low' };
/** Notes that ask nothing of anyone. */
const REMARKS: FaultId[] = ['preference', 'clean-param', 'site-closed'];

export function* fileFaults({ snapshot }: AuditFacts): Iterable<AuditResult | undefined> {
  const { outcome, origin } = snapshot;
  if (outcome.kind !== 'found' || !rulesAreKnown(snapshot)) return;
  const file = fileOrEmpty(outcome);
  // Where two groups run together close the site, the fix is to part them and not to delete the other bot's rule.
  const isClosedByJoin = isKeptOut(file, GOOGLEBOT) && !isKeptOut(file, { ...GOOGLEBOT, dialect: BING });
  const faults = yield* lint({ file, origin, contentType: outcome.contentType });
  const blamesJoin = isClosedByJoin && faults.some(({ id, severity }) => id === 'shared-group' && severity === 'error');
  const critical: readonly FaultId[] = blamesJoin ? ['shared-group'] : SITE_CLOSED_FAULTS;
  const findings = faults.filter(({ severity, id }) =>
    severity === 'note' ? !REMARKS.includes(id) : !(blamesJoin && SITE_CLOSED_FAULTS.includes(id)),
  );
  if (findings.length === 0) yield passed(say`robots.txt has no faults.`);
  for (const first of findings) {
    const { id, severity, line, sentence, fix, repeats } = first;
    const quoted = [first, ...repeats].slice(0, EVIDENCE_KEPT).filter((fault) => fault.line > 0);
    const evidence = quoted.map(
      (fault) => say`Line ${fault.line}: ${verbatim(hideCredentials(lineText(file, fault.line)))}`,
    );
    const others = repeats.length > 0 ? ' Treat the other lines likewise.' : '';
    const advice =
      fix === undefined
        ? adviceOn(id)
        : fix
          ? `Replace line ${line} as follows.${others}`
          : `Delete line ${line}.${others}`;
    const harm = severity === 'error' && critical.includes(id) ? 'critical' : HARM_OF_SEVERITY[severity];
    const shown = evidence.length > 0 ? evidence : [say`The file at ${verbatim(robotsUrl(origin))}.`];
    yield {
      ...finding(harm, sentence, shown, [advice], repeats.length + 1),
      lines: fix ? hideCredentials(fix) : undefined,
    };
  }
}

/** A token that is not in our table comes from the site, so it is marked as the site's text. */
function audienceOf(cause: CauseSummary): string | SiteText {
  const isOurs = [...cause.bots, ...cause.perhaps].every((name) => knownBot(name));
  return isOurs ? describeAudience(cause) : verbatim(describeAudience(cause));
}

export function* hostsAgree({ snapshot, variants }: AuditFacts): Iterable<AuditResult | undefined> {
  const agreeing: string[] = [];
  for (const variant of variants) {
    const { origin, outcome } = variant;
    const name = verbatim(origin);
    const ownFix = say`Redirect ${verbatim(robotsUrl(origin))} to ${verbatim(robotsUrl(snapshot.origin))}, or serve the same file on both.`;
    if (outcome.kind === 'server-error') {
      yield finding(
        'medium',
        say`robots.txt fails on ${name}`,
        [say`It answers ${outcome.status}, so Google follows no link or redirect there.`],
        ownFix,
      );
    } else if (!rulesAreKnown(variant) || !rulesAreKnown(snapshot)) {
      const why = rulesAreKnown(variant)
        ? 'There is no file of the site’s own to compare it with.'
        : outcome.kind === 'unreachable'
          ? FAILURES[outcome.failure]
          : describeGate(variant)!;
      yield unchecked(say`The robots.txt of ${name}. ${why}`);
    } else {
      const { causes, total, complete, nowBlocked } = yield* compareVersions(
        { before: snapshot.outcome, after: outcome },
        GOOGLEBOT,
      );
      if (total === 0 && complete) agreeing.push(origin);
      else if (total === 0) yield unchecked(say`Whether ${name} blocks the same URLs: we could not prove it.`);
      else {
        const isClosed =
          isKeptOut(fileOrEmpty(outcome), GOOGLEBOT) && !isKeptOut(fileOrEmpty(snapshot.outcome), GOOGLEBOT);
        const evidence = causes.map(
          (cause) =>
            say`${verbatim(cause.path)} is ${cause.allowed ? 'allowed' : 'blocked'} there, and not here, for ${audienceOf(cause)}.`,
        );
        const title = isClosed
          ? say`${name} is closed to Googlebot, so its links and redirects are not followed`
          : outcome.kind === 'found'
            ? say`${name} has other rules than this site`
            : say`${name} has no robots.txt (${describeOutcome(outcome)})`;
        yield finding(
          isClosed ? 'high' : nowBlocked.bots.includes(GOOGLEBOT.name) ? 'medium' : 'low',
          title,
          evidence,
          isKeptOut(fileOrEmpty(snapshot.outcome), GOOGLEBOT)
            ? say`This site’s own file closes it to Googlebot. Settle that first, and then serve one file on both.`
            : ownFix,
          total,
        );
      }
    }
  }
  if (agreeing.length > 0) yield passed(say`Every URL gets the same verdict on ${verbatim(listSome(agreeing))}.`);
}

export function* keyUrlsHold({ snapshot, keyUrls }: AuditFacts): Iterable<AuditResult> {
  if (keyUrls.length === 0) return;
  if (!rulesAreKnown(snapshot)) return yield unchecked(say`The key URLs, which need the file.`);
  const judged = judgeKeyUrls(keyUrls, snapshot.outcome);
  if (judged.every(({ result }) => result === 'holds')) yield passed(say`Key URLs: ${describeKeyUrls(judged)}.`);
  for (const mustBe of ['allowed', 'blocked'] as const) {
    const failing = judged.filter((url) => url.result === 'fails' && url.mustBe === mustBe);
    if (failing.length === 0) continue;
    const evidence = failing.map(
      ({ path, failures: [first] }) => say`For ${verbatim(first!.bot)}: ${judgedLine({ url: path, ...first! })}`,
    );
    const title = say`${count(failing.length, 'key URL')} that must stay ${mustBe} ${failing.length === 1 ? 'is' : 'are'} not`;
    yield finding(
      mustBe === 'allowed' ? 'critical' : 'high',
      title,
      evidence,
      mustBe === 'allowed'
        ? say`Remove or narrow the rule, or add an Allow rule for each URL.`
        : say`Add a Disallow rule that covers each URL.`,
    );
  }
}

export function* aiSearchIsOpen({ snapshot }: AuditFacts): Iterable<AuditResult> {
  const file = fileOrEmpty(snapshot.outcome);
  const shutOut = aiStance(file).find(({ purpose }) => purpose === 'ai-search')!.blocked;
  if (!rulesAreKnown(snapshot) || shutOut.length === 0 || isKeptOut(file, GOOGLEBOT)) return;
  yield finding(
    'low',
    say`Some AI search bots are shut out, so their answers may not cite the site`,
    [say`The whole site is closed to ${listSome(shutOut, shutOut.length)}.`],
    say`If only AI training was meant to be kept out, allow these bots again.`,
  );
}
