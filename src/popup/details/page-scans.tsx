import type { ComponentChildren, VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { isUnknown, type JudgedUrl } from '../../core/crawl/judge-url';
import { isRendered } from '../../core/page/resources';
import { count, formatNumber } from '../../core/text/format';
import { quote } from '../../core/text/sentence';
import type { Scan } from '../../state/page/scans';
import { JudgedUrls } from '../../ui/card/row-details';
import { JobStatus } from '../../ui/job';
import { Notice } from '../../ui/status';
import { useWholePage } from '../model';

function ScanButton({ scan, children }: { scan: Scan; children: ComponentChildren }): VNode {
  const place = useRef<HTMLDivElement>(null);
  async function start(): Promise<void> {
    await scan.start();
    // The popup is short, so results would otherwise come in out of sight.
    requestAnimationFrame(() => place.current?.scrollIntoView());
  }
  return (
    <>
      <div ref={place}>
        <button type="button" onClick={start}>
          {children}
        </button>
      </div>
      <JobStatus job={scan.job} />
    </>
  );
}

function tally(items: readonly JudgedUrl[]): string {
  const blocked = items.filter(({ state }) => state === 'blocked').length;
  const unknown = items.filter(isUnknown).length;
  return `${formatNumber(blocked)} blocked${unknown > 0 ? `, ${formatNumber(unknown)} unknown` : ''}`;
}

const MAY_ACT = 'Loading this page again may change something';

/** Offered wherever the page has loaded something that the bot may not. */
export function PreviewOffer(): VNode | null {
  const { scans, ownResources, inTab, mayAct, report } = useWholePage();
  const judged = scans.resources.result.value?.judged ?? ownResources.value;
  const hasBlocked = judged.some((each) => each.state === 'blocked' && isRendered(each) && !each.author?.isHarmless);
  const { preview } = inTab.value!;
  if (!hasBlocked || (preview && !preview.leftAt) || report.value!.crawl.state === 'blocked') return null;
  return (
    <div class="note">
      <button
        type="button"
        class="link"
        title={mayAct.value ? MAY_ACT : 'Opens the page in a new tab, as the bot can load it'}
        disabled={mayAct.value || scans.previewing.isRunning.value}
        onClick={scans.preview}
      >
        Preview without blocked resources
      </button>
      <JobStatus job={scans.previewing} />
    </div>
  );
}

export function Resources(): VNode {
  const { scans, ownResources } = useWholePage();
  const found = scans.resources.result.value;
  const listed = found?.judged ?? ownResources.value.filter(({ breaksRendering }) => breaksRendering);
  return (
    <section class="stack scan" aria-label="Resources">
      <ScanButton scan={scans.resources}>Check scripts, styles and images</ScanButton>
      {(found || listed.length > 0) && (
        <div>
          <h2>{found ? `${count(listed.length, 'resource')}: ${tally(listed)}` : 'Blocked scripts and styles'}</h2>
          <JudgedUrls
            items={listed}
            label={({ kind, isFromEarlierRoute }) =>
              isFromEarlierRoute ? `${kind}, loaded for an earlier route` : kind
            }
          />
          {found && found.omitted > 0 && <p>{count(found.omitted, 'further request')} went unread.</p>}
          {found && <p class="muted">Each is judged by its own URL. Redirects were not followed.</p>}
        </div>
      )}
    </section>
  );
}

export function Links(): VNode {
  const { report, scans } = useWholePage();
  const { links, outlinesLinks, outlineError } = scans;
  const found = links.result.value;
  const notable = found?.judged;
  const pageNofollow = report.value!.indexing?.directives.find(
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
              aria-checked={outlinesLinks.value}
              checked={outlinesLinks.value}
              onChange={() => {
                outlinesLinks.value = !outlinesLinks.value;
              }}
            />
            Outline them in the page
          </label>
          {outlinesLinks.value && <p class="muted">Solid: blocked. Dashed: nofollow, sponsored or ugc.</p>}
          {outlineError.value && <Notice>{outlineError.value}</Notice>}
          <JudgedUrls items={notable} label={({ marks, text }) => [...marks, text && quote(text)].join(' ')} />
        </div>
      )}
    </section>
  );
}
