import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { worstFirst } from '../../core/crawl/judge';
import { judgeUrl } from '../../core/crawl/judge-url';
import type { PageReport } from '../../core/report/page-report';
import { judgeResources } from '../../core/report/resources';
import type { Surroundings } from '../../core/report/surroundings';
import { count, formatNumber } from '../../core/text/format';
import { quote } from '../../core/text/sentence';
import { revealHidden } from '../../core/text/site-text';
import { originOf } from '../../core/urls/web-url';
import { Notice } from '../../ui/status';
import type { Scan, Scans } from '../use-scans';
import { JudgedUrls } from './judged-urls';

interface Props {
  report: PageReport;
  scans: Scans;
  surroundings: Surroundings;
}

function ScanButton({ scan, children }: { scan: Scan<unknown>; children: ComponentChildren }): VNode {
  const place = useRef<HTMLDivElement>(null);
  const foundBefore = useRef(scan.found);
  // The popup is short, so results would otherwise come in out of sight.
  useLayoutEffect(() => {
    if (scan.found && scan.found !== foundBefore.current) place.current?.scrollIntoView();
  }, [scan.found]);
  return (
    <>
      <div ref={place}>
        <button type="button" onClick={scan.start}>
          {children}
        </button>
      </div>
      {scan.status}
    </>
  );
}

function tally(items: readonly { state: string }[]): string {
  const blocked = items.filter(({ state }) => state === 'blocked').length;
  const unknown = items.filter(({ state }) => state === 'unknown' || state === 'server-error').length;
  return `${formatNumber(blocked)} blocked${unknown > 0 ? `, ${formatNumber(unknown)} not known` : ''}`;
}

export function Alternates({
  report: { bot, snapshot },
  scans: { alternates: scan },
  surroundings,
}: Props): VNode | null {
  const { alternates } = surroundings;
  if (alternates.length === 0) return null;
  const judged = scan.found
    ? alternates.map((each) => ({ ...each, ...judgeUrl(each.url, scan.snapshots, bot) }))
    : alternates;
  return (
    <section class="stack scan" aria-label="hreflang">
      <div>
        <h2>
          {count(judged.length, 'hreflang target')}: {tally(judged)}
        </h2>
        <JudgedUrls
          items={judged.toSorted(worstFirst)}
          first={3}
          label={({ languages }) => revealHidden(languages.join(' '))}
        />
      </div>
      {judged.some(({ url }) => originOf(url) !== snapshot.origin) && (
        <ScanButton scan={scan}>Check targets on other hosts</ScanButton>
      )}
    </section>
  );
}

export function Resources({ report: { bot }, scans: { resources: scan }, surroundings }: Props): VNode {
  const { found, snapshots } = scan;
  const judged = useMemo(() => found && judgeResources(found.items, snapshots, bot), [found, snapshots, bot]);
  const breaking = (judged ?? surroundings.ownResources).filter(({ breaksRendering }) => breaksRendering);
  return (
    <section class="stack scan" aria-label="Resources">
      <ScanButton scan={scan}>Check scripts, styles and images</ScanButton>
      {breaking.length > 0 && (
        <Notice tone="bad">
          robots.txt blocks {formatNumber(breaking.length)} of the page’s scripts and styles, which can break rendering.
        </Notice>
      )}
      <div>
        {judged && (
          <h2>
            {count(judged.length, 'resource')}: {tally(judged)}
          </h2>
        )}
        <JudgedUrls
          items={judged ?? breaking}
          label={({ kind, isFromEarlierRoute }) => (isFromEarlierRoute ? `${kind}, loaded for an earlier route` : kind)}
        />
        {found && found.omitted > 0 && <p>{count(found.omitted, 'further request')} went unread.</p>}
        {found && <p class="muted">Each is judged by its own address. Where one redirects to was not checked.</p>}
      </div>
    </section>
  );
}

export function Links({ report, scans: { links, outlines } }: Props): VNode {
  const { found, notable } = links;
  const pageNofollow = report.indexing?.directives.find(
    ({ forbidsFollowing, applies }) => forbidsFollowing && applies === 'yes',
  );
  return (
    <section class="stack scan" aria-label="Links">
      <ScanButton scan={links}>Check links</ScanButton>
      {found && notable && (
        <div>
          <h2>
            Links to {count(found.items.length, 'URL')}: {tally(notable)},{' '}
            {formatNumber(notable.filter(({ marks }) => marks.length > 0).length)} marked nofollow, sponsored or ugc
          </h2>
          {pageNofollow && <p>The page’s own {pageNofollow.text} covers every link.</p>}
          {found.omitted > 0 && <p>{count(found.omitted, 'further link')} went unread.</p>}
          <label class="row">
            <input
              type="checkbox"
              role="switch"
              aria-checked={outlines.isOn}
              checked={outlines.isOn}
              onChange={outlines.toggle}
            />
            Outline them in the page
          </label>
          {outlines.isOn && <p class="muted">Solid: blocked. Dashed: nofollow, sponsored or ugc.</p>}
          {outlines.error && <Notice>{outlines.error}</Notice>}
          <JudgedUrls items={notable} label={({ marks, text }) => [...marks, text && quote(text)].join(' ')} />
        </div>
      )}
    </section>
  );
}
