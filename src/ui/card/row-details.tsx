// What an open row shows, in the popup and in the drawer.
import type { VNode } from 'preact';
import { fileOf } from '../../core/crawl/judge';
import { markableRule } from '../../core/issues/intended';
import { HOP_NAMES } from '../../core/page/checks/arrival';
import type { RulePlace } from '../../core/page/checks/check';
import type { Indexing } from '../../core/page/indexing/assess';
import { isSameAddress } from '../../core/page/indexing/canonical';
import type { FoundDirective } from '../../core/page/indexing/find-directives';
import { describeClaim, describeDirective } from '../../core/page/indexing/indexing-wording';
import type { PageRow } from '../../core/page/page-rows';
import type { JudgedHop } from '../../core/page/related-urls';
import type { Intended } from '../../state/intended';
import { IntendedButton } from '../intended';
import { Code } from '../site-text';
import { SomeOf } from '../some-of';
import { Tag } from '../tag';
import { asLine } from './facts';
import { JudgedUrls } from './judged-urls';

function RuleMark({ rule: { snapshot, line }, intended }: { rule: RulePlace; intended: Intended }): VNode {
  const markable = markableRule(snapshot.origin, fileOf(snapshot.outcome)!, line);
  const mark = intended.intent.value.ofRule(snapshot.origin, markable.lines[0]!);
  if (!mark) return <IntendedButton intended={intended} markable={() => markable} />;
  return (
    <>
      {mark.note && `Intended: ${mark.note} `}
      <button type="button" class="link" onClick={() => intended.takeBack(mark)}>
        Take back
      </button>
    </>
  );
}

/** How far the row's value goes, and what to do about each of its issues. */
export function Remarks({ row: { scope, issues }, intended }: { row: PageRow; intended: Intended }): VNode {
  return (
    <>
      {scope && <p class="muted">{asLine(scope)}</p>}
      {issues.map(({ name, detail, fix, isAside, rule }) => (
        <p>
          {isAside && <span class="muted">{asLine(detail)}. </span>}
          <strong>{issues.length > 1 ? `${name}:` : 'Fix:'}</strong> {fix}{' '}
          {rule && <RuleMark rule={rule} intended={intended} />}
        </p>
      ))}
    </>
  );
}

const keepsOut = ({ forbidsIndexing, applies }: FoundDirective): boolean =>
  forbidsIndexing && (applies === 'yes' || applies === 'maybe');

export function Directives({ indexing: { directives, evidence } }: { indexing: Indexing }): VNode {
  // Those of which the same is said share a line.
  const lines = [...Map.groupBy(directives, (each) => `${keepsOut(each)} ${describeDirective(each)}`).values()];
  return (
    <section>
      <h2>Directives</h2>
      <SomeOf items={lines} first={8}>
        {(shown) =>
          shown.map((same) => {
            const code = <Code text={same.map(({ text }) => text).join(', ')} />;
            return (
              <p>
                {keepsOut(same[0]!) ? <Tag tone="warn">{code}</Tag> : code}{' '}
                <span class="muted">{describeDirective(same[0]!)}</span>
              </p>
            );
          })
        }
      </SomeOf>
      {directives.length === 0 && <p>None found.</p>}
      {evidence.coverage === 'unread' && <p>The rendered HTML was not read.</p>}
      {evidence.coverage === 'cut' && <p>The page is too large to read whole.</p>}
    </section>
  );
}

export function Canonicals({ indexing: { canonical }, url }: { indexing: Indexing; url: string }): VNode {
  return (
    <section>
      {canonical.claims.length === 0 && <p>No canonical tag or Link header found.</p>}
      <SomeOf items={canonical.claims} first={4}>
        {(shown) =>
          shown.map((claim) => (
            <p>
              {claim.url && (isSameAddress(claim.url, url) ? 'This page' : <Code text={claim.url} limit={2000} />)}{' '}
              <span class="muted">{describeClaim(claim)}</span>
            </p>
          ))
        }
      </SomeOf>
    </section>
  );
}

export function Hops({ title, hops }: { title: string; hops: JudgedHop[] }): VNode | null {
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
