import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { explanationOf, type Presentation } from '../../core/audit/presentation';
import type { DraftFix } from '../../core/draft/issue-fix';
import { CATALOGUE } from '../../core/issues/catalogue';
import type { Query } from '../../core/list/query';
import type { AuditIssue, Counted } from '../../core/stored/audit-record';
import { formatNumber } from '../../core/text/format';
import { capitalised } from '../../core/text/join-sentences';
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

function FirstUrls({ counted, query, report }: { counted: Counted; query: Query; report: Presentation }): VNode {
  const details = counted.first.map(({ detail }) => plainText(detail));
  return (
    <ul>
      {counted.first.map(({ url, clicks }, at) => (
        <li key={url}>
          <div class="first-url">
            <CountLink report={report} query={query} url={url}>
              <CutUrl url={readableUrl(url)} origin={report.origin} />
            </CountLink>
            {clicks > 0 && <span class="number">{formatNumber(Math.round(clicks))}</span>}
          </div>
          {details[at] && details[at] !== details[at - 1] && <small title={details[at]}>{details[at]}</small>}
        </li>
      ))}
      {counted.urls > counted.first.length && (
        <li>
          <CountLink report={report} query={query}>
            All {formatNumber(counted.urls)} URLs
          </CountLink>
        </li>
      )}
    </ul>
  );
}

/** The lines, files or URLs that the audit itself keeps. */
function KeptRows({ issue: { affected } }: { issue: AuditIssue }): VNode {
  const rows = affected.flatMap((each) => each.rows);
  const unkept = affected.reduce((sum, { total }) => sum + total, 0) - rows.length;
  return (
    <SomeOf items={rows} first={4}>
      {(shown) => (
        <ul>
          {shown.map((row) => (
            <li>
              <Words of={row} />
            </li>
          ))}
          {unkept > 0 && shown.length === rows.length && <li class="muted">And {formatNumber(unkept)} more.</li>}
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
  const { id, severity, title, rule, fix, lines, counted, affected } = issue;
  const query = queryFor(issue);
  const isListed = useLeadsToUrls(report) && query;
  const note = audit.noteText(id);
  // The row names the rule or the first URL, and has no room for a long title.
  const sentences = [...(counted ? [] : rule ? [[...capitalised(title), '.']] : []), ...explanationOf(issue)];
  return (
    <div class="issue-detail">
      <div class="stack">
        {sentences.length > 0 && (
          <p>
            {sentences.map((sentence) => (
              <>
                <Words of={sentence} />{' '}
              </>
            ))}
          </p>
        )}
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
      {affected.length > 0 && (
        <div class="affected">
          {isListed ? <FirstUrls counted={counted!} query={query} report={report} /> : <KeptRows issue={issue} />}
        </div>
      )}
    </div>
  );
}
