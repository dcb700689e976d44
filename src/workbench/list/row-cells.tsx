import type { VNode } from 'preact';
import { botNamed } from '../../core/bots/lookup';
import { isExample } from '../../core/example-site';
import { pageEntry } from '../../core/issues/page-issues';
import { GOOGLE_STATUSES } from '../../core/list/google-status';
import { type Decision, listStateLabel } from '../../core/list/judge-list';
import { isOpen, standingOf } from '../../core/list/list-issues';
import { leadFirst, PAGE_STATE_LABELS } from '../../core/list/page-results';
import type { PageRow } from '../../core/list/table-page';
import { matchedPath } from '../../core/robots/path';
import { formatNumber } from '../../core/text/format';
import { oneLine } from '../../core/text/site-text';
import { readableUrl } from '../../core/text/url-parts';
import { originOf } from '../../core/urls/web-url';
import { Menu, MenuItem } from '../../ui/menu';
import { Code, CutUrl } from '../../ui/site-text';
import { STATE_LOOKS } from '../../ui/status';
import { RowButton } from '../../ui/table';
import { SEVERITY_TONES, Tag } from '../../ui/tag';
import { useWorkbench } from '../model';
import { SIDES, sideOf } from './table-menu';

export function UrlCell({ row: { url, rows } }: { row: PageRow }): VNode {
  const { table, site, marked } = useWorkbench();
  const side = originOf(url) === site?.origin && sideOf(marked.value, url);
  return (
    <div class="url-cell">
      <RowButton onClick={() => table.open(url)}>
        <CutUrl url={readableUrl(url)} origin={site?.origin} />
      </RowButton>
      {rows > 1 && <Tag title="The number is their sum. The export has each row.">{formatNumber(rows)} rows</Tag>}
      {side && <Tag tone="info">{side === 'block' ? 'To block' : 'To keep'}</Tag>}
    </div>
  );
}

export function VerdictCell({ decision, bot }: { decision: Decision; bot: string }): VNode {
  const { state, line, text, uncertainty, isIntended } = decision;
  const label = listStateLabel(state, botNamed(bot));
  const isPlain = state === 'allowed' || state === 'waiting';
  const cause = `${line ? `Line ${line}: ` : ''}${oneLine(text)}`;
  const remark = isIntended ? 'intended' : state === 'blocked' && line > 0 && `line ${line}`;
  return (
    <span title={[cause, uncertainty].filter(Boolean).join('\n')}>
      {isPlain ? (
        <span class="muted">{label}</span>
      ) : (
        <Tag tone={isIntended ? 'muted' : STATE_LOOKS[state].tone}>{label}</Tag>
      )}{' '}
      {uncertainty ? <small class="doubt">uncertain</small> : remark && <small>{remark}</small>}
    </span>
  );
}

export function RuleCell({ decision: { line, text } }: { decision: Decision }): VNode {
  return (
    <span title={oneLine(text)}>{line > 0 ? <Code text={text} limit={200} /> : <span class="muted">{text}</span>}</span>
  );
}

export function statusCell({ page: { response } }: PageRow): VNode | null {
  if (!response) return null;
  const { statuses, finalUrl } = response;
  const steps = statuses.split(' → ');
  // The last status matters most, so the middle of a chain gives way.
  const shown = steps.length > 2 ? `${steps.length - 1} hops → ${steps.at(-1)}` : statuses;
  return <span title={finalUrl ? `${statuses}, at ${readableUrl(finalUrl)}` : statuses}>{shown}</span>;
}

export function indexabilityCell({ page: { state, reason } }: PageRow): VNode {
  return (
    <span class={state === 'not-checked' || state === 'skipped' ? 'muted' : undefined} title={reason || undefined}>
      {PAGE_STATE_LABELS[state]}
    </span>
  );
}

/** The issue that keeps the URL out of the index, or else the worst. Without one, it says why nothing is known, or that nothing was found. */
export function issueCell({ page: { issues, state, reason, unknown, whatToDo } }: PageRow): VNode {
  const [worst] = issues;
  if (!worst) {
    const isUnknown = state === 'unknown' || state === 'skipped';
    const text = isUnknown ? `Unknown: ${reason}` : whatToDo;
    return (
      <span class="muted" title={unknown ?? text}>
        {text}
      </span>
    );
  }
  const lead = leadFirst({ issues, reason })[0]!;
  const all = issues.map((issue) => `${pageEntry(issue.id).name} (${standingOf(issue)}): ${issue.detail}`);
  const dotOf = (issue: typeof worst): VNode | false =>
    isOpen(issue) && <span class={`dot ${SEVERITY_TONES[issue.severity]}`} role="img" aria-label={standingOf(issue)} />;
  return (
    <span class={isOpen(worst) ? undefined : 'muted'} title={all.join('\n')}>
      {dotOf(lead)}
      {pageEntry(lead.id).name}
      {!isOpen(lead) && <small> · {standingOf(lead).toLowerCase()}</small>}
      {issues.length > 1 && <small> +{issues.length - 1} </small>}
      {lead !== worst && dotOf(worst)}
    </span>
  );
}

export function googleCell({ page: { google, googleReason } }: PageRow): VNode | undefined {
  return (
    google && <span title={`${oneLine(googleReason!)}\n${GOOGLE_STATUSES[google]}`}>{GOOGLE_STATUSES[google]}</span>
  );
}

export function RowMenu({ url }: { url: string }): VNode {
  const { site, marked } = useWorkbench();
  const current = sideOf(marked.value, url);
  return (
    <Menu title="Actions">
      <MenuItem isDisabled={isExample(url)} onChoose={() => window.open(url, '_blank', 'noreferrer')}>
        Open the page
      </MenuItem>
      {originOf(url) === site?.origin &&
        SIDES.map(([side, words]) => (
          <MenuItem
            title="Draft then writes the rules"
            isChecked={side === current}
            onChoose={() => site.marking.mark(matchedPath(url), side === current ? undefined : side)}
          >
            Mark {words}
          </MenuItem>
        ))}
    </Menu>
  );
}
