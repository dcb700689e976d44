import type { VNode } from 'preact';
import { judgeUrl } from '../../core/crawl/judge-url';
import type { PageReport } from '../../core/page/checks/page-report';
import { type Discrepancy, findDifferences } from '../../core/page/indexing/differences';
import { statusInTab } from '../../core/page/indexing/visit';
import { INDEXABILITY_LABELS } from '../../core/page/page-check';
import type { PageRow, RowId } from '../../core/page/page-rows';
import { judgeHops } from '../../core/page/related-urls';
import { plainText } from '../../core/text/sentence';
import { relativeTo } from '../../core/urls/web-url';
import { Alternates } from '../../ui/card/alternates';
import { Canonicals, Directives, describeLoad, Hops, JudgedUrls, Remarks } from '../../ui/card/row-details';
import { JobStatus } from '../../ui/job';
import { Code } from '../../ui/site-text';
import { SomeList } from '../../ui/some-of';
import { type Column, Table } from '../../ui/table';
import { useWholePage } from '../model';
import { Links, PreviewOffer, Resources } from './page-scans';

interface Props {
  report: PageReport;
}

function StatusDetails({ report: { url, observed, bot } }: Props): VNode {
  const snapshots = useWholePage().snapshots.value;
  const { served, navigation } = observed!;
  const status = statusInTab(observed!);
  const inTab = navigation
    ? plainText(describeLoad(navigation, url))
    : `${status ? `HTTP ${status}, other headers` : 'Headers'} not read`;
  return (
    <>
      <div>
        {served && (
          <p>
            {plainText(describeLoad(served, url))} <span class="muted">in the live test</span>
          </p>
        )}
        <p>
          {inTab} <span class="muted">in this tab</span>
        </p>
      </div>
      <Hops title="Redirects that led here" hops={judgeHops(navigation, snapshots, bot)} />
      <Hops title="Redirects in the live test" hops={judgeHops(served, snapshots, bot)} />
    </>
  );
}

function Values({ values, origin }: { values: string[]; origin: string }): VNode {
  if (values.length === 0) return <span class="muted">none</span>;
  return (
    <SomeList items={values} first={4} look="">
      {(value) => <Code text={relativeTo(origin, value)} limit={120} />}
    </SomeList>
  );
}

function IndexingDetails({ report: { url, observed, indexing, rules, snapshot } }: Props): VNode {
  const differences = findDifferences(url, observed!, rules, useWholePage().rendering.value?.size);
  const columns: Column<Discrepancy>[] = [
    { head: 'Differs', width: 88, cell: ({ aspect }) => aspect },
    { head: 'Raw HTML', cell: ({ served }) => <Values values={served} origin={snapshot.origin} /> },
    { head: 'Rendered HTML', cell: ({ inTab }) => <Values values={inTab} origin={snapshot.origin} /> },
  ];
  return (
    <>
      <Directives indexing={indexing!} />
      {differences[0] && (
        <Table label="Differences" columns={columns} rows={differences} rowKey={({ aspect }) => aspect} />
      )}
    </>
  );
}

function TargetState({ target }: { target: string }): VNode {
  const { observed, liveTest, canonicalTarget } = useWholePage();
  const state = canonicalTarget.value!;
  if (state.kind === 'not-requested') {
    if (!observed.value?.served) return <p class="muted">Not checked. Test live URL also requests it.</p>;
    return (
      <button type="button" disabled={liveTest.job.isRunning.value} onClick={() => liveTest.fetchTarget(target)}>
        Request this URL
      </button>
    );
  }
  return (
    <p>
      <strong>{INDEXABILITY_LABELS[state.kind]}</strong>
      {state.kind !== 'indexable' && ` · ${plainText(state.words)}`}
    </p>
  );
}

function CanonicalDetails({ report: { url, indexing, bot } }: Props): VNode {
  const { snapshots } = useWholePage();
  const canonicals = indexing!.canonical.targets.map((target) => judgeUrl(target, snapshots.value, bot));
  return (
    <>
      <Canonicals indexing={indexing!} url={url} />
      {canonicals[0] && (
        <section>
          <h2>Canonical target</h2>
          <TargetState target={canonicals[0].url} />
          {/* A green "Allowed" beside a target that returns 404 would mislead. */}
          <JudgedUrls items={canonicals.filter(({ state }) => state !== 'allowed')} />
        </section>
      )}
    </>
  );
}

function ResourceDetails(): VNode {
  const hasIssue = useWholePage().rows.value.some(
    ({ id, issues }) => id === 'resources' && issues.some(({ rule }) => rule),
  );
  return (
    <>
      {!hasIssue && <PreviewOffer />}
      <div class="row scans">
        <Resources />
        <Links />
      </div>
    </>
  );
}

function HreflangDetails({ report }: Props): VNode {
  const { alternates, translations } = useWholePage();
  return (
    <>
      <JobStatus job={translations.job} />
      <Alternates alternates={alternates.value} page={report.url} />
      {alternates.value.length > 0 && (
        <div>
          <button type="button" disabled={translations.job.isRunning.value} onClick={translations.start}>
            Check the targets
          </button>
        </div>
      )}
    </>
  );
}

const DETAILS: Partial<Record<RowId, (props: Props) => VNode>> = {
  status: StatusDetails,
  indexing: IndexingDetails,
  canonical: CanonicalDetails,
  resources: ResourceDetails,
  hreflang: HreflangDetails,
};

export function RowDetails({ row }: { row: PageRow }): VNode {
  const { report, intended } = useWholePage();
  const OfPage = DETAILS[row.id];
  return (
    <>
      <Remarks row={row} intended={intended} />
      {OfPage && report.value!.indexing && <OfPage report={report.value!} />}
    </>
  );
}
