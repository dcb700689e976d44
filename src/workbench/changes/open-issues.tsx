import type { VNode } from 'preact';
import { SEVERITY_LABELS } from '../../core/issues/severity';
import { capitalised } from '../../core/text/join-sentences';
import { plainText } from '../../core/text/sentence';
import { lineOf, worstIssueFirst } from '../../core/watch/issue-wording';
import { isCurrent, isMeant, isOpen, lastSpell, type TrackedIssue } from '../../core/watch/site-issues';
import { unknownTargets } from '../../core/watch/status-lines';
import type { SiteHistory } from '../../state/watch/changes';
import { IntendedButton } from '../../ui/intended';
import { SomeOf } from '../../ui/some-of';
import { SEVERITY_TONES } from '../../ui/tag';
import { formatTime } from '../format-time';
import { useSite } from '../model';

/** What the last checks found on a watched site, and what they could not tell. */
export function OpenIssues({ history }: { history: SiteHistory }): VNode | null {
  const { intended } = useSite();
  const { issues } = history;
  const open = worstIssueFirst(issues, issues.issues.filter(isOpen)).sort(
    (a, b) => Number(isMeant(a)) - Number(isMeant(b)),
  );
  const unknown = unknownTargets(history);
  if (open.length + unknown.length === 0) return null;

  function item(issue: TrackedIssue): VNode {
    const { key, severity, markable, isIntended } = issue;
    const { name, subject } = lineOf(issue);
    const { from, lastSeen, detail } = lastSpell(issue);
    const label = isIntended ? 'Intended' : isMeant(issue) ? 'From your draft' : SEVERITY_LABELS[severity];
    return (
      <li key={key}>
        <p>
          <span class={`tag ${isMeant(issue) ? 'muted' : SEVERITY_TONES[severity]}`}>{label}</span>{' '}
          <strong>{name}</strong> {plainText(subject)}
        </p>
        <p class="muted">
          {detail.length > 0 && `${plainText(capitalised(detail))}. `}
          Since {formatTime(from)}
          {!isCurrent(issues, issue) && `, and last seen on ${formatTime(lastSeen)}`}.{' '}
          {markable && !isMeant(issue) && <IntendedButton intended={intended} markable={() => markable} />}
        </p>
      </li>
    );
  }
  return (
    <section class="card" aria-label="At the last check">
      <h2>At the last check</h2>
      <SomeOf items={open} first={5}>
        {(shown) => (
          <ul class="list">
            {shown.map(item)}
            {unknown.map(({ words, since }) => (
              <li class="muted">
                {plainText(words)}.{since && ` Since ${formatTime(since)}.`}
              </li>
            ))}
          </ul>
        )}
      </SomeOf>
    </section>
  );
}
