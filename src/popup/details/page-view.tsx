import type { VNode } from 'preact';
import { botLabel } from '../../core/bots/lookup';
import { pageRulesOf } from '../../core/bots/page-rules';
import { HOP_NAMES } from '../../core/page/checks/arrival';
import type { PageReport } from '../../core/page/checks/page-report';
import type { Indexing } from '../../core/page/indexing/assess';
import { isSameAddress } from '../../core/page/indexing/canonical';
import { findDifferences } from '../../core/page/indexing/differences';
import type { FoundDirective } from '../../core/page/indexing/find-directives';
import { describeClaim, describeDirective, describeLoad } from '../../core/page/indexing/indexing-wording';
import { statusInTab } from '../../core/page/indexing/visit';
import { INDEXABILITY_LABELS } from '../../core/page/page-check';
import type { JudgedHop } from '../../core/page/related-urls';
import { plainText } from '../../core/text/sentence';
import { Code } from '../../ui/site-text';
import { SomeOf } from '../../ui/some-of';
import { usePage } from '../model';
import { Alternates } from './alternates';
import { JudgedUrls } from './judged-urls';
import { Links, PreviewOffer, Resources } from './page-scans';
import { SideBySide } from './side-by-side';

const keepsOut = ({ forbidsIndexing, applies }: FoundDirective): boolean =>
  forbidsIndexing && (applies === 'yes' || applies === 'maybe');

function Directives({ indexing: { directives, evidence } }: { indexing: Indexing }): VNode {
  const gaps = { unread: 'The rendered page could not be read.', cut: 'The page is too large to read whole.' };
  // Those of which the same is said share a line.
  const rows = [...Map.groupBy(directives, (each) => `${keepsOut(each)} ${describeDirective(each)}`).values()];
  return (
    <>
      <SomeOf items={rows} first={8}>
        {(shown) =>
          shown.map((same) => (
            <p>
              <span class={keepsOut(same[0]!) ? 'tag warn' : undefined}>
                <Code text={same.map(({ text }) => text).join(', ')} />
              </span>{' '}
              <span class="muted">{describeDirective(same[0]!)}</span>
            </p>
          ))
        }
      </SomeOf>
      {evidence.coverage === 'whole' ? directives.length === 0 && 'None found.' : <p>{gaps[evidence.coverage]}</p>}
    </>
  );
}

function Canonicals({ indexing: { canonical }, url }: { indexing: Indexing; url: string }): VNode {
  return (
    <SomeOf items={canonical.claims} first={4}>
      {(shown) =>
        shown.length === 0
          ? 'None found.'
          : shown.map((claim) => (
              <p>
                {claim.url && (isSameAddress(claim.url, url) ? 'This page' : <Code text={claim.url} limit={200} />)}{' '}
                <span class="muted">{describeClaim(claim)}</span>
              </p>
            ))
      }
    </SomeOf>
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

function Hops({ title, hops }: { title: string; hops: JudgedHop[] }): VNode | null {
  if (hops.length === 0) return null;
  return (
    <section>
      <h2>{title}</h2>
      <JudgedUrls
        items={hops}
        first={5}
        label={({ status, by, noindex }) =>
          `${by ? `by ${HOP_NAMES[by]}` : status}${noindex ? ` with X-Robots-Tag: ${noindex.text}` : ''}`
        }
      />
    </section>
  );
}

export function PageView({ report }: { report: PageReport }): VNode {
  const page = usePage();
  const observed = page.open.observed.value!;
  const relatedUrls = page.relatedUrls.value!;
  const { url, bot, snapshot } = report;
  const indexing = report.indexing!;
  const rules = pageRulesOf(bot);
  const { served, navigation } = observed;
  const status = statusInTab(observed);
  const inTab = navigation
    ? plainText(describeLoad(navigation, url))
    : `${status ? `HTTP ${status}, other headers` : 'Headers'} not read`;
  return (
    <div class="stack">
      {!rules.buildsIndex && <p class="muted">{botLabel(bot)} builds no search index, so indexing is not judged.</p>}
      <PreviewOffer />
      <SideBySide
        differences={findDifferences(url, observed, rules, page.renderedSize.value)}
        origin={snapshot.origin}
      />
      <dl class="facts">
        <dt>Status</dt>
        <dd>
          {served && (
            <p>
              {plainText(describeLoad(served, url))} <span class="muted">in the live test</span>
            </p>
          )}
          {indexing.evidence.basis === 'tab' && (
            <p>
              {inTab} <span class="muted">in this tab</span>
            </p>
          )}
        </dd>
        <dt>Directives</dt>
        <dd>
          <Directives indexing={indexing} />
        </dd>
        <dt>Canonical</dt>
        <dd>
          <Canonicals indexing={indexing} url={url} />
        </dd>
      </dl>
      {relatedUrls.canonicals.length > 0 && (
        <section>
          <h2>Canonical target</h2>
          <TargetState target={relatedUrls.canonicals[0]!.url} />
          {/* A green "Allowed" beside a target that returns 404 would mislead. */}
          <JudgedUrls items={relatedUrls.canonicals.filter(({ state }) => state !== 'allowed')} />
        </section>
      )}
      <Hops title="Redirects that led here" hops={relatedUrls.hops} />
      <Hops title="Redirects in the live test" hops={relatedUrls.servedHops} />
      <Alternates />
      <div class="row scans">
        <Resources />
        <Links />
      </div>
    </div>
  );
}
