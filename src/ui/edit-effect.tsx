import pLimit from 'p-limit';
import type { VNode } from 'preact';
import type { ChangeSummary } from '../core/compare/change-summary';
import { describeAudience } from '../core/compare/wording';
import type { LintIssue } from '../core/lint/lint-issue';
import type { Control } from '../core/task';
import { count } from '../core/text/format';
import { readableUrl } from '../core/text/url-parts';
import { Code } from './site-text';
import { SomeOf } from './some-of';
import { useAsync } from './use-async';

/** URLs that an edit flips, a line for each rule that does it. What it blocks is never folded away. */
export function FlipLines({
  causes,
  total = causes.length,
  complete,
}: Pick<ChangeSummary, 'causes' | 'complete'> & { total?: number }): VNode {
  const blocking = causes.filter(({ allowed }) => !allowed);
  const allowing = causes.filter(({ allowed }) => allowed);
  return (
    <>
      <SomeOf items={[...blocking, ...allowing]} first={Math.max(3, blocking.length)}>
        {(shown) =>
          shown.map((cause) => (
            <p class="muted">
              This would {cause.allowed ? 'allow' : 'block'}{' '}
              {cause.isWholeSite && !cause.allowed ? (
                'the whole site'
              ) : (
                <>
                  URLs such as <Code text={readableUrl(cause.path)} limit={120} />
                </>
              )}{' '}
              for {describeAudience(cause, cause.exampleBot)}.
            </p>
          ))
        }
      </SomeOf>
      {total > causes.length && <p class="muted">{count(total - causes.length, 'more rule')} would change URLs too.</p>}
      {!complete && <p class="muted">Could not prove what happens to every other URL.</p>}
    </>
  );
}

/** Works out what replacing one line would do. It must be the same function for as long as the file is the same. */
export type CheckCorrection = (issue: LintIssue, control: Control) => Promise<ChangeSummary>;

/** A file can have hundreds of corrections, and each check reads it anew. */
const oneAtATime = pLimit(1);

export function CorrectionEffect({ issue, check }: { issue: LintIssue; check: CheckCorrection }): VNode {
  const { value: effect, error } = useAsync(
    (control) => oneAtATime(() => (control.signal.aborted ? undefined : check(issue, control))),
    [issue, check],
  );
  if (!effect)
    return <p class="muted">{error ? `Its effect could not be checked: ${error}` : 'Checking its effect…'}</p>;
  if (effect.complete && effect.total === 0) return <p class="muted">This changes no URL for any bot.</p>;
  return (
    <>
      <FlipLines {...effect} />
      {effect.nowBlocked.bots.length > 0 && (
        <p>Leave out any rule that blocks URLs which the site uses. Audit’s fix does so, for the URLs that it knows.</p>
      )}
    </>
  );
}
