// An audit's issues, each of which opens in place with its cause, its fix and its first URLs.

import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { FIRST_URLS } from '../../core/audit/issue-section';
import { explanationOf, issueName, type Presentation, type Progress } from '../../core/audit/presentation';
import type { DraftFix } from '../../core/draft/issue-fix';
import { CATALOGUE } from '../../core/issues/catalogue';
import type { Query } from '../../core/list/query';
import type { AuditIssue } from '../../core/stored/audit-record';
import { paragraph } from '../../core/text/document';
import { andMore, formatNumber } from '../../core/text/format';
import { capitalised } from '../../core/text/join-sentences';
import { plainText } from '../../core/text/sentence';
import { shorten } from '../../core/text/site-text';
import { readableUrl } from '../../core/text/url-parts';
import { hostOf, relativeTo } from '../../core/urls/web-url';
import { Menu, MenuItem } from '../../ui/menu';
import { Code, CutUrl } from '../../ui/site-text';
import { SomeOf } from '../../ui/some-of';
import { SeverityTag, TAG_WIDTH, Tag } from '../../ui/tag';
import { Blocks, Words } from '../document/document-view';
import { formatWhen } from '../format-time';
import { useSite } from '../model';
import { OpeningTable } from '../opening-table';
import { NoteField } from './audit-dialogs';
import { clicksColumn } from './audit-figures';
import { CountLink, useLeadsToUrls } from './count-link';

interface Props {
  issue: AuditIssue;
  report: Presentation;
}

/** The filter that gives an issue's URLs, where the URLs view has them all. */
export function queryFor({ issue, counted, rule }: AuditIssue): Query | undefined {
  const label = `${CATALOGUE[issue].name}${rule ? `: ${rule.text}` : ''}`;
  return counted && !counted.hasUnlisted ? { counted: { label, groups: counted.groups } } : undefined;
}

/** Where URLs has them all, the first few lead there. Otherwise these are all that the audit keeps. */
function Affected({ issue, report }: Props): VNode {
  const query = queryFor(issue);
  const isListed = useLeadsToUrls(report) && query;
  const { first = [], urls = 0 } = issue.counted ?? {};
  const details = first.map(({ detail }) => plainText(detail));
  const pages = first.map(({ url, clicks }, at) => (
    <>
      <div class="first-url">
        <CountLink report={report} query={query} url={url}>
          <CutUrl url={readableUrl(url)} origin={report.origin} />
        </CountLink>
        {clicks > 0 && <span class="number">{formatNumber(Math.round(clicks))}</span>}
      </div>
      {details[at] && details[at] !== details[at - 1] && <small title={details[at]}>{details[at]}</small>}
    </>
  ));
  const items = isListed ? pages.slice(0, FIRST_URLS) : [...pages, ...issue.rows.map((row) => <Words of={row} />)];
  const rest = urls + (isListed ? 0 : issue.total) - items.length;
  return (
    <SomeOf items={items} first={FIRST_URLS}>
      {(shown) => (
        <ul>
          {shown.map((item) => (
            <li>{item}</li>
          ))}
          {rest > 0 && shown.length === items.length && (
            <li>
              <CountLink report={report} query={query}>
                {isListed ? `All ${formatNumber(urls)} URLs` : `And ${formatNumber(rest)} more.`}
              </CountLink>
            </li>
          )}
        </ul>
      )}
    </SomeOf>
  );
}

const FIX_HINTS: Record<DraftFix['kind'], string> = {
  allow: 'Keeps the rule, and allows just these URLs',
  delete: 'Deletes the rule, which opens all that it blocks',
  correct: 'Corrects the lines',
  add: 'Adds the rules above',
};

function Actions({ issue, report, onNote }: Props & { onNote: () => void }): VNode {
  const { origin, audit, intended, fixInDraft } = useSite();
  const { id, draftFix, rule, markable } = issue;
  // The audit may be of the form of the host that the site redirects to, whose draft is another.
  const isOwnFile = report.origin === origin;
  return (
    <div class="row">
      {isOwnFile && draftFix && (
        <button type="button" title={FIX_HINTS[draftFix.kind]} onClick={() => fixInDraft(draftFix)}>
          Fix in Draft
        </button>
      )}
      {intended.canMark && (
        <button
          type="button"
          title="Raise no alarm about this on this site, until it changes"
          onClick={() => intended.mark(markable)}
        >
          Mark as intended
        </button>
      )}
      <Menu title="More">
        {isOwnFile && rule?.origin === origin && draftFix?.kind === 'allow' && (
          <MenuItem onChoose={() => fixInDraft({ kind: 'delete', keys: markable.lines })}>
            Delete the rule in Draft
          </MenuItem>
        )}
        <MenuItem onChoose={onNote}>{audit.noteText(id) ? 'Edit the note' : 'Add a note'}</MenuItem>
        <MenuItem onChoose={() => audit.setLeftOut(issue, true)}>Leave out of the report</MenuItem>
      </Menu>
    </div>
  );
}

export function IssueDetail({ issue, report }: Props): VNode {
  const { audit } = useSite();
  const [editsNote, setEditsNote] = useState(false);
  const { id, severity, stakes = [], fix, lines, counted, total } = issue;
  const note = audit.noteText(id);
  return (
    <div class="issue-detail">
      <div class="stack">
        <p>
          <Words of={explanationOf(issue)} />
        </p>
        {stakes.length > 0 && <Blocks of={[paragraph(stakes)]} />}
        <p>
          <strong>{severity === 'note' ? 'What to do:' : 'Fix:'}</strong> <Words of={fix} />
        </p>
        {lines && (
          <div class="snippet">
            <Code text={lines} limit={5000} />
          </div>
        )}
        {editsNote && <NoteField id={id} label="Your note, as the client will read it" isFocused />}
        {!editsNote && note && (
          <p>
            <strong>Our note:</strong> {note}
          </p>
        )}
        <Actions issue={issue} report={report} onNote={() => setEditsNote(true)} />
      </div>
      {(counted || total > 0) && (
        <div class="affected">
          <Affected issue={issue} report={report} />
        </div>
      )}
    </div>
  );
}

function causeOf({ title, counted, urls }: AuditIssue, origin: string): string {
  if (!counted || !urls?.[0]) return plainText(capitalised(title));
  const path = readableUrl(relativeTo(origin, urls[0]));
  return `${path === '/' ? 'The home page' : shorten(path, 48)}${andMore(counted.urls)}`;
}

/** The issue's name, and its cause in a few words. */
export function IssueName({ issue, origin }: { issue: AuditIssue; origin: string }): VNode {
  // A block of the site that spares Googlebot has to say whom it is for.
  const rule = issue.issue === 'site-blocked' && issue.severity !== 'critical' ? undefined : issue.rule;
  return (
    <>
      <strong>{issueName(issue)}</strong>{' '}
      <span class="muted">
        {rule ? <Code text={rule.text} limit={120} /> : causeOf(issue, origin)}
        {rule && rule.origin !== origin && ` on ${hostOf(rule.origin)}`}
      </span>
    </>
  );
}

function sinceOf(id: string, { newIds, spreadIds, growth }: Progress): VNode | null {
  const grown = growth[id] ?? 0;
  if (newIds.includes(id)) return <Tag tone="info">New</Tag>;
  if (grown !== 0)
    return <span title="URLs">{grown > 0 ? `+${formatNumber(grown)}` : `−${formatNumber(-grown)}`}</span>;
  return spreadIds.includes(id) ? <Tag tone="info">Other URLs</Tag> : null;
}

interface TableProps {
  label: string;
  report: Presentation;
  issues: readonly AuditIssue[];
  children?: ComponentChildren;
}

/** A row opens in place. The address keeps which. */
export function IssueTable({ label, report, issues, children }: TableProps): VNode {
  const { origin, progress } = report;
  return (
    <OpeningTable
      label={label}
      rows={issues}
      rowKey={({ id }) => id}
      param="issue"
      detail={(issue) => <IssueDetail issue={issue} report={report} />}
      columns={[
        { head: 'Severity', width: TAG_WIDTH, cell: ({ severity }) => <SeverityTag severity={severity} /> },
        { head: 'Issue', isButton: true, cell: (issue) => <IssueName issue={issue} origin={origin} /> },
        {
          head: 'URLs',
          width: 88,
          isNumber: true,
          cell: (issue) =>
            issue.counted && (
              <CountLink report={report} query={queryFor(issue)}>
                {formatNumber(issue.counted.urls)}
              </CountLink>
            ),
        },
        clicksColumn(report),
        progress &&
          issues.some(({ id }) => sinceOf(id, progress)) && {
            head: `Since ${formatWhen(progress.since).replace('today ', '')}`,
            width: 128,
            isNumber: true,
            cell: ({ id }) => sinceOf(id, progress),
          },
      ]}
    >
      {children}
    </OpeningTable>
  );
}
