import type { VNode } from 'preact';
import { botNamed } from '../../core/bots/lookup';
import { pageEntry } from '../../core/issues/page-issues';
import { SEVERITY_LABELS } from '../../core/issues/severity';
import { GOOGLE_STATUSES } from '../../core/list/google-status';
import { type Decision, listStateLabel } from '../../core/list/judge-list';
import {
  PAGE_STATE_LABELS,
  type PageOutcome,
  type PageResponseFacts,
  type RowIssue,
} from '../../core/list/page-results';
import { andMore, count } from '../../core/text/format';
import { revealHidden, shorten } from '../../core/text/site-text';
import { readableUrl } from '../../core/text/url-parts';
import { relativeTo } from '../../core/urls/web-url';
import { Code } from '../../ui/site-text';
import { StateTag } from '../../ui/status';
import { SEVERITY_TONES } from '../../ui/tag';
import { formatTime } from '../format-time';
import { useWorkbench } from '../model';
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

function IssueLine({ issue: { id, detail, severity, isIntended } }: { issue: RowIssue }): VNode {
  const { name, fix } = pageEntry(id);
  return (
    <p title={fix}>
      <span class={`tag ${isIntended ? 'muted' : SEVERITY_TONES[severity]}`}>
        {isIntended ? 'Intended' : SEVERITY_LABELS[severity]}
      </span>{' '}
      {name}
      {/* A block's rule has a column. */}
      {id !== 'blocked' && <small class="muted">{detail}</small>}
    </p>
  );
}

function StatusCell({ response, site }: { response?: PageResponseFacts; site?: string }): VNode {
  const { statuses, hops, finalUrl } = response ?? {};
  return (
    <td class="statuses">
      {statuses}
      {finalUrl && (
        <small class="muted" title={readableUrl(finalUrl)}>
          {count(hops!, 'hop')} to {shorten(readableUrl(relativeTo(site, finalUrl)), 120)}
        </small>
      )}
    </td>
  );
}

/** What the sources say beside our result. Their own columns may lie off the screen. */
function SourceLines({ page, site }: { page: PageOutcome; site?: string }): VNode {
  const { issues, google, googleReason, isAsMapped, inlinks } = page;
  return (
    <>
      {isAsMapped && <small>It ends where the map says.</small>}
      {google && (
        <small>
          Google: {revealHidden(shorten(googleReason!, 80))}. {issues.length > 0 && GOOGLE_STATUSES[google]}
        </small>
      )}
      {inlinks && (
        <small>
          Linked from {shorten(readableUrl(relativeTo(site, inlinks.from)), 120)}
          {andMore(inlinks.count)}
        </small>
      )}
    </>
  );
}

export function PageCells({ url, page }: { url: string; page: PageOutcome }): VNode {
  const { pageRun, site } = useWorkbench();
  const { state, reason, issues, unknown, whatToDo, isHeldBack, response } = page;
  const isUnknown = state === 'unknown' || state === 'skipped';
  const doubt = isUnknown && !issues.some(({ detail }) => detail === reason) ? reason : unknown;
  return (
    <>
      <StatusCell response={response} site={site?.origin} />
      <td class="page" title={response && `${reason}\nChecked ${formatTime(response.checkedAt)}`}>
        <span class={state === 'not-checked' ? 'muted' : `tag ${PAGE_TONES[state]}`}>{PAGE_STATE_LABELS[state]}</span>
        {doubt && <small class="muted">{doubt}</small>}
      </td>
      <td class="issues">
        {issues.map((issue) => (
          <IssueLine issue={issue} />
        ))}
        {isHeldBack ? (
          <button type="button" class="link" onClick={() => pageRun.requestUrl(url)}>
            Request it
          </button>
        ) : (
          issues.length === 0 && <span class="muted">{whatToDo}</span>
        )}
        <SourceLines page={page} site={site?.origin} />
      </td>
    </>
  );
}
