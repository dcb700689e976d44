import type { VNode } from 'preact';
import type { FoundDirective, Observed } from '../../core/indexing/assess';
import type { PageReport, Surroundings } from '../../core/report/page-report';
import { quote } from '../../core/text';
import { Code } from '../../ui/site-text';
import { SomeOf } from '../../ui/some-of';
import { Links, Resources } from './page-scans';
import { UrlList } from './url-list';

function describeReach({ applies, scope }: FoundDirective): string {
  if (!scope) return '';
  return {
    yes: `, for ${quote(scope)}`,
    removed: `, for ${quote(scope)}`,
    no: `, only for ${quote(scope)}`,
    unclear: `, for ${quote(scope)} or for all`,
  }[applies];
}

interface Props {
  report: PageReport;
  tabId: number;
  observed: Observed;
  surroundings: Surroundings;
}

export function PageView({ report, tabId, observed: { page, navigation }, surroundings }: Props): VNode {
  const { directives, canonical } = report.indexing!;
  return (
    <div class="stack">
      <dl class="facts">
        <dt>Status</dt>
        <dd>
          {navigation
            ? `HTTP ${navigation.status}`
            : 'Headers not seen. Reload the page to read its status, X-Robots-Tag and Link.'}
        </dd>
        <dt>Directives</dt>
        <dd>
          <SomeOf items={directives} first={8}>
            {(shown) =>
              shown.map((directive) => (
                <p>
                  <span class={directive.forbidsIndexing && directive.applies !== 'no' ? 'tag warn' : undefined}>
                    <Code text={directive.text} />
                  </span>{' '}
                  <span class="muted">
                    {directive.source}
                    {describeReach(directive)}
                    {directive.remark && `; ${directive.remark}`}
                  </span>
                </p>
              ))
            }
          </SomeOf>
          {!page && navigation?.isHtml !== false ? (
            <p>The page’s tags could not be read.</p>
          ) : (
            directives.length === 0 && 'None found.'
          )}
        </dd>
        <dt>Canonical</dt>
        <dd>
          {canonical.claims.length === 0 && 'None found.'}
          {canonical.claims.map(({ url, source, ignored }) => (
            <p>
              {url === report.url ? 'This page' : url && <Code text={url} limit={200} />}{' '}
              <span class="muted">
                {source}
                {ignored && `; ignored, because ${ignored}`}
              </span>
            </p>
          ))}
        </dd>
      </dl>
      {surroundings.canonical && (
        <section>
          <h2>Canonical target</h2>
          <UrlList items={[surroundings.canonical]} />
        </section>
      )}
      {surroundings.hops.length > 0 && (
        <section>
          <h2>Redirects that led here</h2>
          <UrlList items={surroundings.hops} label={({ status }) => String(status)} />
        </section>
      )}
      <Resources report={report} tabId={tabId} />
      <Links report={report} tabId={tabId} />
    </div>
  );
}
