import type { VNode } from 'preact';
import { clicksAtRisk, describeSeverities, type Presentation } from '../../core/audit/presentation';
import { PAGE_RESULTS, type PageResult } from '../../core/list/page-results';
import { count, formatNumber, formatShare } from '../../core/text/format';
import { capitalised } from '../../core/text/join-sentences';
import { plainText } from '../../core/text/sentence';
import { revealHidden, shorten } from '../../core/text/site-text';
import { CLICKS_UNIT } from '../../core/text/visit-units';
import { Figure, Figures } from '../../ui/figure';
import { Words } from '../document/document-view';
import { useSite } from '../model';
import { CountLink } from './count-link';

interface Props {
  report: Presentation;
  hasRun: boolean;
}

const unitOf = ({ figures }: Presentation): string => revealHidden(shorten(figures?.clicks?.unit ?? CLICKS_UNIT, 30));

/** "Clicks", or "Sessions" where the export counts those. */
export const unitName = (report: Presentation): string => plainText(capitalised([unitOf(report)]));

export const pagesChecked = ({ figures }: Presentation): number =>
  Object.values(figures?.results ?? {}).reduce((sum, pages) => sum + pages, 0);

function IssueFigure({ report, hasRun }: Props): VNode {
  const { issues, gaps } = report;
  const scope = gaps ? 'the audit is incomplete' : hasRun ? 'in what was checked' : 'before any run';
  return <Figure title="Issues" value={formatNumber(issues.length)} note={describeSeverities(issues) || scope} />;
}

function RiskFigure({ report }: { report: Presentation }): VNode {
  const { adding } = useSite();
  const title = `${unitName(report)} at risk`;
  const all = report.figures?.clicks;
  const risk = clicksAtRisk(report);
  if (!report.figures) return <Figure title={title} value="–" note="Run the audit again" />;
  if (!all) {
    const add = (
      <button type="button" class="link" onClick={adding.open}>
        Add an export with clicks
      </button>
    );
    return <Figure title={title} value="–" note={add} />;
  }
  if (!risk) return <Figure title={title} value="Unknown" note="robots.txt was not read" />;
  const query = risk.clicks > 0 ? { counted: { label: title, groups: risk.groups } } : undefined;
  const basis = pagesChecked(report) === 0 ? ', by robots.txt alone' : '';
  return (
    <Figure
      title={title}
      value={
        <CountLink report={report} query={query}>
          {formatNumber(Math.round(risk.clicks))}
        </CountLink>
      }
      note={`${formatShare(risk.clicks, all.total)} of ${formatNumber(Math.round(all.total))}${basis}`}
    />
  );
}

function PageFigure({ report }: { report: Presentation }): VNode {
  const { figures, scope } = report;
  if (!figures)
    return (
      <Figure title="Checked">
        <Words of={scope} />
      </Figure>
    );
  const { urls, results, clicks } = figures;
  const checked = pagesChecked(report);
  const share = clicks?.total ? `, with ${formatShare(clicks.checked, clicks.total)} of the ${unitOf(report)}` : '';
  const found = (Object.keys(PAGE_RESULTS) as PageResult[]).filter((result) => results[result]);
  return (
    <Figure
      title={checked > 0 ? `${formatNumber(checked)} of ${count(urls, 'URL')} checked${share}` : 'No page checked yet'}
    >
      <div class="shares" aria-hidden="true">
        {found.map((result) => (
          <span key={result} class={result} style={{ flexGrow: results[result] }} />
        ))}
      </div>
      <ul class="key">
        {found.map((result) => (
          <li key={result} class={result}>
            <CountLink report={report} query={{ result }}>
              {PAGE_RESULTS[result]} <strong>{formatNumber(results[result]!)}</strong>
            </CountLink>
          </li>
        ))}
      </ul>
      {checked === 0 && <small>A run checks pages, sitemaps and links</small>}
    </Figure>
  );
}

export function AuditFigures({ report, hasRun }: Props): VNode {
  return (
    <Figures>
      <IssueFigure report={report} hasRun={hasRun} />
      <RiskFigure report={report} />
      <PageFigure report={report} />
    </Figures>
  );
}
