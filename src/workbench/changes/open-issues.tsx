import type { VNode } from 'preact';
import { CATALOGUE } from '../../core/issues/catalogue';
import { markOn } from '../../core/issues/intended';
import { capitalised } from '../../core/text/join-sentences';
import { plainText } from '../../core/text/sentence';
import { lineOf, worstIssueFirst } from '../../core/watch/issue-wording';
import type { TrackedIssue } from '../../core/watch/records';
import { isCurrent, isMeant, isOpen, lastSpell } from '../../core/watch/site-issues';
import { refusedBots, type StatusLine, unknownTargets } from '../../core/watch/status-lines';
import type { SiteHistory } from '../../state/watch/changes';
import { JobStatus } from '../../ui/job';
import { CutUrl } from '../../ui/site-text';
import type { Column } from '../../ui/table';
import { SeverityTag, TAG_WIDTH, Tag } from '../../ui/tag';
import { Age, formatTime } from '../format-time';
import { ViewLink } from '../links';
import { useSite } from '../model';
import { OpeningTable } from '../opening-table';
import { SiteStateTag } from '../watch/site-state-tag';

const FIRST_ROWS = 8;

/** An issue, a refusal that a log shows, or something that the last check could not tell. */
interface Row {
  key: string;
  tag: VNode;
  words: VNode | string;
  since: number | undefined;
  detail: VNode;
}

/** One button for both ways, so that it keeps the focus. */
function MarkButton({ issue: { markable, isIntended, isFromDraft } }: { issue: TrackedIssue }): VNode | null {
  const { intended } = useSite();
  if (!markable || (isFromDraft && !isIntended)) return null;
  const mark = markOn(markable, intended.marks.value ?? []);
  return (
    <div class="row">
      <button
        type="button"
        title={mark ? undefined : 'Raise no alarm about this on this site, until the rule changes'}
        onClick={() => (mark ? intended.takeBack(mark) : intended.mark(markable))}
      >
        {mark ? 'Take back' : 'Mark as intended'}
      </button>
      <span class="muted">{mark?.note}</span>
    </div>
  );
}

function IssueDetail({ issue, isStale }: { issue: TrackedIssue; isStale: boolean }): VNode {
  const { origin } = useSite();
  const { from, lastSeen, detail } = lastSpell(issue);
  const { explanation, fix } = CATALOGUE[issue.id];
  return (
    <div class="stack">
      <dl class="row-facts">
        <dt>What</dt>
        <dd>
          {detail.length > 0 && `${plainText(capitalised(detail))}. `}
          {explanation}
        </dd>
        <dt>Fix</dt>
        <dd>{fix}</dd>
        {issue.urls.length > 0 && (
          <>
            <dt>First URLs</dt>
            <dd>
              {issue.urls.map((url) => (
                <CutUrl key={url} url={url} origin={origin} />
              ))}
            </dd>
          </>
        )}
        <dt>Since</dt>
        <dd>
          {formatTime(from)}
          {isStale && `, and last seen on ${formatTime(lastSeen)}`}
        </dd>
      </dl>
      <MarkButton issue={issue} />
    </div>
  );
}

function issueRow({ issues }: SiteHistory, issue: TrackedIssue): Row {
  const isStale = !isCurrent(issues, issue);
  const { name, subject } = lineOf(issue, isStale ? ', as last seen' : '');
  const meantTag = <Tag>{issue.isIntended ? 'Intended' : 'From your draft'}</Tag>;
  return {
    key: issue.key,
    tag: isMeant(issue) ? meantTag : <SeverityTag severity={issue.severity} />,
    words: (
      <>
        <strong>{name}</strong> <span class="muted">{plainText(subject)}</span>
      </>
    ),
    since: lastSpell(issue).from,
    detail: <IssueDetail issue={issue} isStale={isStale} />,
  };
}

function lineRow(key: string, { state, words, since }: StatusLine, link?: VNode): Row {
  const text = plainText(words);
  const detail = (
    <p>
      {text}. {link}
    </p>
  );
  return { key, tag: <SiteStateTag state={state} />, words: text, since, detail };
}

function rowsOf(history: SiteHistory): Row[] {
  const { issues } = history;
  const open = worstIssueFirst(issues, issues.issues.filter(isOpen));
  const { meant = [], counted = [] } = Object.groupBy(open, (issue) => (isMeant(issue) ? 'meant' : 'counted'));
  const refused = refusedBots(history).map((line) =>
    lineRow('refused', line, <ViewLink view="logs">Open Logs</ViewLink>),
  );
  const unknown = unknownTargets(history).map((line, at) => lineRow(`unknown-${at}`, line));
  const rowOf = (issue: TrackedIssue): Row => issueRow(history, issue);
  return [...counted.map(rowOf), ...refused, ...unknown, ...meant.map(rowOf)];
}

/** What the last checks found on a watched site, and what they could not tell. */
export function OpenIssues({ history }: { history: SiteHistory }): VNode | null {
  const { intended } = useSite();
  const rows = rowsOf(history);
  if (rows.length === 0) return null;
  const columns: Column<Row>[] = [
    {
      head: 'State',
      width: history.issues.issues.some(({ isFromDraft }) => isFromDraft) ? 136 : TAG_WIDTH,
      cell: ({ tag }) => tag,
    },
    { head: 'At the last check, for Googlebot and the key URLs’ bots', isButton: true, cell: ({ words }) => words },
    { head: 'Since', width: 90, cell: ({ since }) => <Age since={since} /> },
  ];
  return (
    <>
      <OpeningTable
        label="Open issues"
        columns={columns}
        rows={rows}
        first={FIRST_ROWS}
        rowKey={({ key }) => key}
        param="issue"
        detail={(row) => row.detail}
      />
      <JobStatus job={intended.saving} />
    </>
  );
}
