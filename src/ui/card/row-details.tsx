// What an open row shows, in the popup and in the drawer.

import type { VNode } from 'preact';
import { fileOf } from '../../core/crawl/judge';
import type { JudgedUrl } from '../../core/crawl/judge-url';
import { FAILURES } from '../../core/crawl/snapshot';
import { markableRule } from '../../core/issues/intended';
import { HOP_NAMES } from '../../core/page/checks/arrival';
import type { RulePlace } from '../../core/page/checks/check';
import { describeSource, HISTORIES } from '../../core/page/checks/directives';
import type { Indexing } from '../../core/page/indexing/assess';
import type { Load } from '../../core/page/indexing/facts';
import type { FoundDirective } from '../../core/page/indexing/find-directives';
import { type CanonicalClaim, isSameAddress } from '../../core/page/indexing/pointers';
import type { PageRow } from '../../core/page/page-rows';
import type { JudgedHop } from '../../core/page/related-urls';
import { quote, type Sentence, say, verbatim } from '../../core/text/sentence';
import { originOf, relativeTo } from '../../core/urls/web-url';
import type { Intended } from '../../state/intended';
import { IntendedButton } from '../intended';
import { Code } from '../site-text';
import { SomeList } from '../some-of';
import { StateTag } from '../status';
import { Tag } from '../tag';
import { asLine } from './facts';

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

const EXPIRY_NOTES: Record<NonNullable<FoundDirective['expiry']>, string> = {
  invalid: 'not a date, so ignored',
  future: 'still to come',
  past: 'has passed',
};

/** Where a directive stands, and what becomes of it. */
function describeDirective(directive: FoundDirective): string {
  const { scope, applies, doubt, expiry, isKnown } = directive;
  const reach =
    scope && `, ${applies === 'other-bot' ? 'only ' : ''}for ${quote(scope)}${doubt === 'joined' ? ' or for all' : ''}`;
  const remarks = [
    describeSource(directive) + (reach ?? ''),
    expiry && EXPIRY_NOTES[expiry],
    !isKnown && 'not a rule that Google or Bing lists',
    applies === 'ignored' && 'this bot ignores it',
    applies === 'overruled' && 'this bot lets an allowing tag win',
  ];
  return remarks.filter(Boolean).join('; ');
}

/** What a request came to, and where if that is not the page itself. */
export function describeLoad({ url, response, failure }: Load, pageUrl: string): Sentence {
  if (!response) return [FAILURES[failure]];
  const place = url === pageUrl ? [] : say` at ${verbatim(relativeTo(originOf(pageUrl), url))}`;
  return say`HTTP ${response.status}${place}${response.isBotCheck ? ', a bot check' : ''}`;
}

function describeClaim({ tag, ignored }: CanonicalClaim): string {
  const place = tag ? `link tag${HISTORIES[tag.history]}` : 'Link header';
  return ignored ? `${place}; ignored, because ${ignored}` : place;
}

const keepsOut = ({ forbidsIndexing, applies }: FoundDirective): boolean =>
  forbidsIndexing && (applies === 'yes' || applies === 'maybe');

export function Directives({ indexing: { directives, evidence } }: { indexing: Indexing }): VNode {
  // Those of which the same is said share a line.
  const lines = [...Map.groupBy(directives, (each) => `${keepsOut(each)} ${describeDirective(each)}`).values()];
  return (
    <section>
      <h2>Directives</h2>
      <SomeList items={lines} first={8} look="">
        {(same) => {
          const code = <Code text={same.map(({ text }) => text).join(', ')} />;
          return (
            <>
              {keepsOut(same[0]!) ? <Tag tone="warn">{code}</Tag> : code}{' '}
              <span class="muted">{describeDirective(same[0]!)}</span>
            </>
          );
        }}
      </SomeList>
      {directives.length === 0 && <p>None found.</p>}
      {evidence.coverage === 'unread' && <p>The rendered HTML was not read.</p>}
      {evidence.coverage === 'cut' && <p>The page is too large to read whole.</p>}
    </section>
  );
}

export function Canonicals({ indexing: { canonical }, url }: { indexing: Indexing; url: string }): VNode {
  if (canonical.claims.length === 0) return <p>No canonical tag or Link header found.</p>;
  return (
    <SomeList items={canonical.claims} first={4} look="">
      {(claim) => (
        <>
          {claim.url && (isSameAddress(claim.url, url) ? 'This page' : <Code text={claim.url} limit={2000} />)}{' '}
          <span class="muted">{describeClaim(claim)}</span>
        </>
      )}
    </SomeList>
  );
}

interface ListProps<Item> {
  items: readonly Item[];
  first?: number;
  label?: (item: Item) => string;
}

export function JudgedUrls<Item extends JudgedUrl>({ items, label, first = 20 }: ListProps<Item>): VNode {
  return (
    <SomeList items={items} first={first}>
      {(item) => (
        <>
          <StateTag state={item.state} /> {label && <span class="muted">{label(item)}</span>}{' '}
          <Code text={item.url} limit={160} />
          {item.state !== 'allowed' && <p class="muted">{item.decidedBy}</p>}
        </>
      )}
    </SomeList>
  );
}

export function Hops({ title, hops }: { title: string; hops: JudgedHop[] }): VNode | null {
  if (hops.length === 0) return null;
  function describe({ status, by, noindex }: JudgedHop): string {
    const way = by ? `by ${HOP_NAMES[by]}` : String(status);
    return noindex ? `${way} with X-Robots-Tag: ${noindex.text}` : way;
  }
  return (
    <section>
      <h2>{title}</h2>
      <JudgedUrls items={hops} first={5} label={describe} />
    </section>
  );
}
