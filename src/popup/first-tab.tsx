import type { ComponentChildren, VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { botLabel } from '../core/bots/lookup';
import { rulesAreKnown } from '../core/crawl/file-status';
import { decidedBy, outcomeCaveat, stateLabel } from '../core/crawl/verdict-wording';
import { crawlDelay, describeDelay } from '../core/explain/crawl-delay';
import { sitemapLink } from '../core/explain/sitemap-links';
import type { PageReport } from '../core/page/checks/page-report';
import type { RobotsRecord } from '../core/robots/record';
import { formatNumber } from '../core/text/format';
import { plainText } from '../core/text/sentence';
import { relativeTo } from '../core/urls/web-url';
import { FIRST_ISSUES } from '../state/page/page';
import { CopyButton } from '../ui/copy-button';
import { OwnCopy } from '../ui/own-copy';
import { Code, WebLink } from '../ui/site-text';
import { SomeOf } from '../ui/some-of';
import { StateTag } from '../ui/status';
import { WatchSwitch } from '../ui/watch-switch';
import { usePage } from './model';
import { KeyUrlButton } from './watch-notes';

function distinctSitemaps(records: readonly RobotsRecord[]): RobotsRecord[] {
  return [...Map.groupBy(records, ({ value }) => value).values()].map((same) => same[0]!);
}

function Sitemap({ record, origin }: { record: RobotsRecord; origin: string }): VNode {
  const { url, text, flaw } = sitemapLink(record, origin);
  return (
    <li class="sitemap">
      {url ? <WebLink url={url}>{relativeTo(origin, url)}</WebLink> : <Code text={text} limit={80} />}
      {flaw && (
        <span class="tag warn" title="Google needs one full URL here. See Issues.">
          {flaw === 'relative' ? flaw : 'not valid'}
        </span>
      )}
      {url ? <CopyButton label={`Copy ${url}`} text={() => url} /> : <span class="tag warn">not a web URL</span>}
    </li>
  );
}

/** What the user's copy of the file would mean, were crawlers shown it. */
function OwnVerdict({ report: { crawl, bot, snapshot } }: { report: PageReport }): VNode {
  return (
    <p>
      <StateTag state={crawl.state} label={stateLabel(crawl.state, bot)} /> for {botLabel(bot)}, once crawlers get this
      file. {decidedBy(crawl, snapshot.outcome, bot)}
    </p>
  );
}

/** `children` are the page's details, which load after the first paint. */
export function FirstTab({ children }: { children: ComponentChildren }): VNode {
  const { site, watching, ...page } = usePage();
  const report = page.report.value!;
  const { url, bot } = report;
  const { origin, outcome, redirects } = site.file.value!.snapshot;
  const file = rulesAreKnown(report.snapshot) ? report.file : undefined;
  const delay = useMemo(() => file && crawlDelay(file, bot), [file, bot]);
  const caveat = outcomeCaveat(outcome, bot);
  const sitemaps = useMemo(() => distinctSitemaps(file?.sitemaps ?? []), [file]);
  const furtherIssues = page.issueLines.value.slice(FIRST_ISSUES);
  return (
    <div class="stack">
      <OwnCopy key={origin} file={site.file.value!} isExplained>
        <OwnVerdict report={report} />
      </OwnCopy>
      {caveat && <p>{caveat}</p>}
      {delay && (
        <p>
          <strong>Crawl-delay</strong> {describeDelay(delay, bot)}
        </p>
      )}
      {file && (
        <section>
          <h2>Sitemaps{sitemaps.length > 1 && ` (${formatNumber(sitemaps.length)})`}</h2>
          {sitemaps.length === 0 && (
            <p>{file.truncated ? 'None in the part of the file that is read.' : 'The file names none.'}</p>
          )}
          <SomeOf items={sitemaps} first={3}>
            {(shown) => (
              <ul>
                {shown.map((record) => (
                  <Sitemap key={record.line} record={record} origin={origin} />
                ))}
              </ul>
            )}
          </SomeOf>
        </section>
      )}
      {furtherIssues.length > 0 && (
        <section>
          <h2>Also</h2>
          {furtherIssues.map(({ name, detail }) => (
            <p>
              <strong>{name}</strong> · {plainText(detail)}
            </p>
          ))}
        </section>
      )}
      {children}
      {redirects.length > 0 && (
        <section>
          <h2>robots.txt redirects</h2>
          <SomeOf items={redirects} first={3}>
            {(shown) =>
              shown.map(({ status, to }) => (
                <p>
                  <span class="muted">{status || 'By the browser'} to</span> <Code text={to} limit={120} />
                </p>
              ))
            }
          </SomeOf>
        </section>
      )}
      <WatchSwitch watching={watching} />
      {watching.state.value?.isWatched && <KeyUrlButton key={url + bot.name} report={page.verdict.value!} />}
    </div>
  );
}
