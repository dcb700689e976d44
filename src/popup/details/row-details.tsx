import type { VNode } from 'preact';
import { pageRulesOf } from '../../core/bots/page-rules';
import type { PageReport } from '../../core/page/checks/page-report';
import { findDifferences } from '../../core/page/indexing/differences';
import { describeLoad } from '../../core/page/indexing/indexing-wording';
import { statusInTab } from '../../core/page/indexing/visit';
import { INDEXABILITY_LABELS } from '../../core/page/page-check';
import type { PageRow, RowId } from '../../core/page/page-rows';
import type { RelatedUrls } from '../../core/page/related-urls';
import { plainText } from '../../core/text/sentence';
import { Alternates } from '../../ui/card/alternates';
import { JudgedUrls } from '../../ui/card/judged-urls';
import { Canonicals, Directives, Hops, Remarks } from '../../ui/card/row-details';
import { JobStatus } from '../../ui/job';
import { usePage } from '../model';
import { Links, PreviewOffer, Resources } from './page-scans';
import { SideBySide } from './side-by-side';

interface Props {
  report: PageReport;
  related: RelatedUrls;
}

function StatusDetails({ report: { url, observed }, related }: Props): VNode {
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
      <Hops title="Redirects that led here" hops={related.hops} />
      <Hops title="Redirects in the live test" hops={related.servedHops} />
    </>
  );
}

function IndexingDetails({ report: { url, observed, indexing, bot, snapshot } }: Props): VNode {
  const differences = findDifferences(url, observed!, pageRulesOf(bot), usePage().renderedSize.value);
  return (
    <>
      <Directives indexing={indexing!} />
      <SideBySide differences={differences} origin={snapshot.origin} />
    </>
  );
}

function TargetState({ target }: { target: string }): VNode {
  const { open, canonicalTarget } = usePage();
  const state = canonicalTarget.value!;
  if (state.kind === 'not-requested') {
    if (!open.observed.value?.served) return <p class="muted">Not checked. Test live URL also requests it.</p>;
    return (
      <button type="button" disabled={open.fetching.isRunning.value} onClick={() => open.fetchTarget(target)}>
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

function CanonicalDetails({ report: { url, indexing }, related: { canonicals } }: Props): VNode {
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
  const hasIssue = usePage().rows.value.some(({ id, issues }) => id === 'resources' && issues.some(({ rule }) => rule));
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
  const { alternates, translations } = usePage();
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
  const { report, relatedUrls, intended } = usePage();
  const OfPage = DETAILS[row.id];
  return (
    <>
      <Remarks row={row} intended={intended} />
      {OfPage && relatedUrls.value && <OfPage report={report.value!} related={relatedUrls.value} />}
    </>
  );
}
