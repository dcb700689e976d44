import type { VNode } from 'preact';
import { botNamed } from '../../core/bots/lookup';
import { type Decision, listStateLabel } from '../../core/list/judge-list';
import { adviceLabel, urgencyOf } from '../../core/list/page-advice';
import { PAGE_STATE_LABELS, type PageAnswer } from '../../core/list/page-answer';
import type { PageRow } from '../../core/list/table-page';
import { revealHidden, shorten } from '../../core/text/site-text';
import { Code } from '../../ui/site-text';
import { StateTag } from '../../ui/status';
import { formatTime } from '../format-time';
import { PAGE_TONES } from './page-tones';

/** `beside` is the decision that the rule's column explains. */
export function VerdictCell({ decision, beside, bot }: { decision: Decision; beside: Decision; bot: string }): VNode {
  const { state, line, text, uncertainty } = decision;
  return (
    <td class="brief" title={`${line ? `line ${line}: ` : ''}${revealHidden(shorten(text, 300))}`}>
      <StateTag state={state === 'waiting' ? 'unknown' : state} label={listStateLabel(state, botNamed(bot))} />
      {uncertainty && decision !== beside && (
        <p>
          <span class="tag warn" title={uncertainty}>
            Uncertain
          </span>
        </p>
      )}
    </td>
  );
}

export function RuleCell({ decision: { line, text, uncertainty } }: { decision: Decision }): VNode {
  return (
    <td class="rule">
      <span class="muted">{line ? `line ${line}` : text}</span> {line > 0 && <Code text={text} limit={200} />}
      {uncertainty && (
        <p>
          <span class="tag warn">Uncertain</span> <small>{uncertainty}</small>
        </p>
      )}
    </td>
  );
}

/** A blocked page's reason is its rule, which has a column. What the block hides is shown instead. */
function detailOf({ verdict, reason, status, finalUrl, hasNoindex }: PageAnswer): string | undefined {
  if (verdict !== 'blocked') return verdict === 'indexable' ? undefined : reason;
  if (finalUrl) return 'it redirects';
  return hasNoindex ? 'it says noindex' : status && status !== 200 ? `HTTP ${status}` : undefined;
}

export function PageCells({ page: { state, answer, advice } }: { page: NonNullable<PageRow['page']> }): VNode {
  const detail = answer && detailOf(answer);
  return (
    <>
      <td class="page" title={answer && `${answer.reason}\nChecked ${formatTime(answer.checkedAt)}`}>
        <span class={answer ? `tag ${PAGE_TONES[answer.verdict]}` : 'muted'}>{PAGE_STATE_LABELS[state]}</span>{' '}
        {detail && <small class="muted">{detail}</small>}
      </td>
      <td class="what-to-do">
        {advice && <span class={urgencyOf(advice) === 'none' ? 'muted' : undefined}>{adviceLabel(advice)}</span>}
      </td>
    </>
  );
}
