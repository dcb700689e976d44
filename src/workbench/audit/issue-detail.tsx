import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { FIRST_URLS } from '../../core/audit/issue-section';
import { explanationOf, type Presentation } from '../../core/audit/presentation';
import type { DraftFix } from '../../core/draft/issue-fix';
import { CATALOGUE } from '../../core/issues/catalogue';
import type { Query } from '../../core/list/query';
import type { AuditIssue } from '../../core/stored/audit-record';
import { formatNumber } from '../../core/text/format';
import { plainText } from '../../core/text/sentence';
import { readableUrl } from '../../core/text/url-parts';
import { Menu, MenuItem } from '../../ui/menu';
import { Code, CutUrl } from '../../ui/site-text';
import { SomeOf } from '../../ui/some-of';
import { Words } from '../document/document-view';
import { useSite } from '../model';
import { NoteField } from './audit-dialogs';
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
          <Words of={explanationOf(issue)} /> <Words of={stakes} />
        </p>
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
