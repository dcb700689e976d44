import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { botLabel } from '../core/bots/lookup';
import { rulesAreKnown } from '../core/crawl/file-status';
import { decidedBy, outcomeCaveat, stateLabel } from '../core/crawl/verdict-wording';
import { sitemapLink } from '../core/explain/sitemap-links';
import type { PageReport } from '../core/page/checks/page-report';
import type { PageRow } from '../core/page/page-rows';
import type { RobotsRecord } from '../core/robots/file';
import { relativeTo } from '../core/urls/web-url';
import type { Scan } from '../state/page/scans';
import { Facts, PageFact } from '../ui/card/facts';
import { CopyButton } from '../ui/copy-button';
import { OwnCopy } from '../ui/own-copy';
import { Code, WebLink } from '../ui/site-text';
import { SomeList } from '../ui/some-of';
import { StateTag } from '../ui/status';
import { Tag } from '../ui/tag';
import { usePage } from './model';

function Sitemap({ record, origin }: { record: RobotsRecord; origin: string }): VNode {
  const { url, text, flaw } = sitemapLink(record, origin);
  return (
    <>
      {url ? <WebLink url={url}>{relativeTo(origin, url)}</WebLink> : <Code text={text} limit={80} />}
      {flaw && (
        <Tag tone="warn" title="Google needs one full URL here. See File.">
          {flaw === 'relative' ? flaw : 'not valid'}
        </Tag>
      )}
      {url ? <CopyButton label={`Copy ${url}`} text={() => url} /> : <Tag tone="warn">not a web URL</Tag>}
    </>
  );
}

function Sitemaps({ report: { file, snapshot } }: { report: PageReport }): VNode | null {
  const distinct = useMemo(() => [...Map.groupBy(file?.sitemaps ?? [], ({ value }) => value).values()], [file]);
  if (distinct.length === 0 || !rulesAreKnown(snapshot)) return null;
  return (
    <SomeList items={distinct} first={distinct.length > 3 ? 2 : 3} look="sitemaps">
      {([record]) => <Sitemap record={record!} origin={snapshot.origin} />}
    </SomeList>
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

function Row({ row }: { row: PageRow }): VNode {
  const { report, alternates, translations, scans, later } = usePage();
  const [isOpen, setOpen] = useState(false);
  const { id, mark, issues } = row;
  const isRead = report.value!.indexing !== undefined;
  const hasAlternates = id === 'hreflang' && alternates?.value[0] !== undefined;
  const hasDetails = issues.length > 0 || hasAlternates || (isRead && id !== 'sitemaps' && id !== 'hreflang');
  const folding = { isOpen, onToggle: () => setOpen(!isOpen), details: later && <later.RowDetails row={row} /> };
  const scan =
    hasAlternates && mark !== 'pass' ? translations : id === 'resources' && mark === 'unknown' && scans?.resources;
  function check({ start }: Scan): void {
    setOpen(true);
    void start();
  }
  const action = scan && (
    <button type="button" class="link" disabled={scan.job.isRunning.value} onClick={() => check(scan)}>
      Check
    </button>
  );
  return (
    <PageFact row={row} folding={hasDetails ? folding : undefined} action={action}>
      {id === 'resources' && issues.some(({ rule }) => rule) && later && <later.PreviewOffer />}
      {id === 'sitemaps' && <Sitemaps report={report.value!} />}
    </PageFact>
  );
}

export function PageTab(): VNode {
  const { site, rows, ...page } = usePage();
  const report = page.report.value!;
  const file = site.file.value!;
  const caveat = outcomeCaveat(file.snapshot.outcome, report.bot);
  return (
    <>
      {caveat && <p>{caveat}</p>}
      <OwnCopy key={file.snapshot.origin} file={file} isExplained isOnlyIfNeeded>
        <OwnVerdict report={report} />
      </OwnCopy>
      <Facts>
        {rows.value.map((row) => (
          <Row key={row.id} row={row} />
        ))}
      </Facts>
    </>
  );
}
