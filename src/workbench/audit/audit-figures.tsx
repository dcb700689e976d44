import type { VNode } from 'preact';
import {
  clicksAtRisk,
  clicksLostTo,
  describeSeverities,
  type Presentation,
  pagesChecked,
  unitName,
  unitOf,
} from '../../core/audit/presentation';
import { PAGE_RESULTS, type PageResult } from '../../core/list/page-results';
import type { AuditIssue } from '../../core/stored/audit-record';
import { count, formatNumber, formatShare } from '../../core/text/format';
import { Figure, Figures } from '../../ui/figure';
import type { Column } from '../../ui/table';
import { Words } from '../document/document-view';
import type { CountLink } from './count-link';

interface Props {
  report: Presentation;
  hasRun: boolean;
  /** An exported report has neither of these two. */
  Link?: typeof CountLink;
  onAddData?: () => void;
}

const NoLink: typeof CountLink = ({ children }) => children;

/** For the Audit view's table and the report's. Undefined where no export has clicks. */
export function clicksColumn(report: Presentation): Column<AuditIssue> | undefined {
  const all = report.figures?.clicks;
  if (!all) return undefined;
  return {
    head: unitName(report),
    width: all.total < 1e7 ? 96 : 124,
    isNumber: true,
    cell(issue) {
      const clicks = clicksLostTo(issue, report);
      return clicks === undefined ? undefined : formatNumber(Math.round(clicks));
    },
  };
}

function IssueFigure({ report, hasRun }: Props): VNode {
  const { issues, gaps } = report;
  const extent = hasRun ? 'in what was checked' : 'before any run';
  const scope = gaps ? 'the audit is incomplete' : extent;
  return <Figure title="Issues" value={formatNumber(issues.length)} note={describeSeverities(issues) || scope} />;
}

function RiskFigure({ report, Link = NoLink, onAddData }: Props): VNode {
  const title = `${unitName(report)} at risk`;
  const all = report.figures?.clicks;
  const risk = clicksAtRisk(report);
  if (!report.figures)
    return <Figure title={title} value="–" note={onAddData ? 'Run the audit again' : 'Not counted'} />;
  if (!all) {
    const add = (
      <button type="button" class="link" onClick={onAddData}>
        Add an export with clicks
      </button>
    );
    return <Figure title={title} value="–" note={onAddData ? add : 'No data on clicks'} />;
  }
  if (!risk) return <Figure title={title} value="Unknown" note="robots.txt was not read" />;
  const query = risk.clicks > 0 ? { counted: { label: title, groups: risk.groups } } : undefined;
  const basis = pagesChecked(report) === 0 ? ', by robots.txt alone' : '';
  return (
    <Figure
      title={title}
      value={
        <Link report={report} query={query}>
          {formatNumber(Math.round(risk.clicks))}
        </Link>
      }
      note={`${formatShare(risk.clicks, all.total)} of ${formatNumber(Math.round(all.total))}${basis}`}
    />
  );
}

function PageFigure({ report, Link = NoLink }: Props): VNode {
  const { figures, scope } = report;
  if (!figures)
    return (
      <Figure title="Checked">
        <Words of={scope} />
      </Figure>
    );
  const { urls, results, alsoBlocked, isRefused, clicks } = figures;
  const checked = pagesChecked(report);
  const clear = clicks?.unclear ? 'a clear result for ' : '';
  const share = clicks?.total
    ? `, with ${clear}${formatShare(clicks.checked - clicks.unclear, clicks.total)} of the ${unitOf(report)}`
    : '';
  const shadeOf = (result: PageResult): string => (isRefused ? 'unknown' : result);
  const found = (Object.keys(PAGE_RESULTS) as PageResult[]).filter((result) => results[result]);
  return (
    <Figure
      title={checked > 0 ? `${formatNumber(checked)} of ${count(urls, 'URL')} checked${share}` : 'No page checked yet'}
    >
      <div class="shares" aria-hidden="true">
        {found.map((result) => (
          <span key={result} class={shadeOf(result)} style={{ flexGrow: results[result] }} />
        ))}
      </div>
      <ul class="key">
        {found.map((result) => (
          <li key={result} class={shadeOf(result)}>
            <Link report={report} query={{ result }}>
              {PAGE_RESULTS[result]} <strong>{formatNumber(results[result]!)}</strong>
            </Link>
          </li>
        ))}
      </ul>
      {checked > 0 && alsoBlocked > 0 && <small>Of the others, robots.txt blocks {formatNumber(alsoBlocked)}</small>}
      {checked > 0 && isRefused && <small>That is what we got. By the log, the server refuses {report.bot}</small>}
      {checked === 0 && <small>A run checks pages, sitemaps and links</small>}
    </Figure>
  );
}

export function AuditFigures(props: Props): VNode {
  return (
    <Figures>
      <IssueFigure {...props} />
      <RiskFigure {...props} />
      <PageFigure {...props} />
    </Figures>
  );
}
