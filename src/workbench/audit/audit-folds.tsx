import type { ComponentChildren, VNode } from 'preact';
import { notCheckedInBrief } from '../../core/audit/audit-document';
import { type Presentation, pagesChecked } from '../../core/audit/presentation';
import type { AuditIssue } from '../../core/stored/audit-record';
import { bullets } from '../../core/text/document';
import { count, formatNumber } from '../../core/text/format';
import { plainText } from '../../core/text/sentence';
import { urlsParams } from '../../state/list/table';
import { Fold, Folds } from '../../ui/fold';
import { SeverityTag, Tag } from '../../ui/tag';
import { Blocks } from '../document/document-view';
import { useSite } from '../model';
import { useLeadsToUrls } from './count-link';
import { IssueName, IssueTable } from './issue-table';

interface LineProps {
  issue: AuditIssue;
  origin: string;
  onBringBack?: () => unknown;
  /** Its tags. */
  children: ComponentChildren;
}

function IssueLine({ issue, origin, onBringBack, children }: LineProps): VNode {
  return (
    <div class="issue-line">
      {children}
      <span class="grow one-line" title={plainText(issue.title)}>
        <IssueName issue={issue} origin={origin} />
      </span>
      {onBringBack && (
        <button type="button" class="link" onClick={onBringBack}>
          Bring back
        </button>
      )}
    </div>
  );
}

function CheckMore({ rest }: { rest: number }): VNode {
  const { address, pageRun } = useSite();
  function check(): void {
    address.go('urls', urlsParams({ state: 'not-checked' }));
    pageRun.isOpen.value = true;
  }
  return (
    <button type="button" class="link" onClick={check}>
      Check {formatNumber(rest)} more
    </button>
  );
}

export function AuditFolds({ report, hasRun }: { report: Presentation; hasRun: boolean }): VNode {
  const { address, audit, intended } = useSite();
  const { origin, unchecked, passed, progress, noteIssues, leftOut, aiStance, figures } = report;
  const rest = figures ? figures.urls - pagesChecked(report) : 0;
  const restInWords = rest > 0 ? `${count(rest, 'URL')}, ` : '';
  const pagesLeft = pagesChecked(report) === 0 ? 'pages, ' : restInWords;
  const canCheckMore = useLeadsToUrls(report) && hasRun && rest > 0;
  const { fixed = [], unproved = [] } = progress ?? {};
  const setAside = noteIssues.length + report.intended.length + leftOut.length;
  const kept = (name: string) => ({
    isOpen: address.params.value[name] !== undefined,
    onToggle: (isOpen: boolean) => address.change({ [name]: isOpen ? 'open' : undefined }),
  });
  return (
    <Folds>
      <Fold
        title="Not checked"
        note={hasRun ? plainText(notCheckedInBrief(report)) : `${pagesLeft}sitemaps and links`}
        action={canCheckMore && <CheckMore rest={rest} />}
        {...kept('unchecked')}
      >
        <Blocks of={bullets(unchecked)} />
      </Fold>
      {passed.length > 0 && (
        <Fold title="Passed" note={count(passed.length, 'check')} {...kept('passed')}>
          <Blocks of={bullets(passed)} />
        </Fold>
      )}
      {fixed.length + unproved.length > 0 && (
        <Fold
          title="Fixed"
          note={`${count(fixed.length, 'issue')}${unproved.length > 0 ? ` · ${unproved.length} no longer found, but not proved fixed` : ''}`}
          {...kept('fixed')}
        >
          {[...fixed, ...unproved].map((issue) => (
            <IssueLine issue={issue} origin={origin}>
              {fixed.includes(issue) ? <Tag tone="good">Fixed</Tag> : <Tag>Not proved fixed</Tag>}
            </IssueLine>
          ))}
        </Fold>
      )}
      {setAside > 0 && (
        <Fold
          title="Notes and intended"
          note={`${formatNumber(setAside)}${leftOut.length > 0 ? `, with ${leftOut.length} left out` : ''}`}
          {...kept('notes')}
        >
          {noteIssues.length > 0 && (
            <IssueTable label="Notes" report={{ ...report, progress: undefined }} issues={noteIssues} />
          )}
          {report.intended.map(({ issue, mark }) => (
            <IssueLine issue={issue} origin={origin} onBringBack={() => intended.takeBack(mark)}>
              <Tag title={mark.note}>Intended</Tag>
            </IssueLine>
          ))}
          {leftOut.map((issue) => (
            <IssueLine issue={issue} origin={origin} onBringBack={() => audit.setLeftOut(issue, false)}>
              <Tag>Left out</Tag> <SeverityTag severity={issue.severity} />
            </IssueLine>
          ))}
        </Fold>
      )}
      {aiStance && (
        <Fold title="AI bots" note={aiStance} {...kept('ai')}>
          <p>{aiStance}</p>
        </Fold>
      )}
    </Folds>
  );
}
