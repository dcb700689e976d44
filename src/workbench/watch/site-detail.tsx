import type { VNode } from 'preact';
import { formatAge } from '../../core/text/format';
import { plainText } from '../../core/text/sentence';
import type { SiteRow } from '../../core/watch/board';
import { describeAccess } from '../../core/watch/file-facts';
import { describeKeyUrls, withPageChecks } from '../../core/watch/key-url-results';
import { workbenchUrl } from '../../platform/own-urls';
import { SomeOf } from '../../ui/some-of';
import { formatTime } from '../format-time';

/** What a site's row shows when it is opened. */
export function SiteDetail({ row }: { row: SiteRow }): VNode {
  const { origin, lines, facts, refusals, oldestCheck } = row;
  const keyUrls = withPageChecks(facts?.keyUrls ?? [], row);
  const basis = facts?.isByOwnCopy && ', by your copy';
  return (
    <dl class="row-facts">
      <dt>State</dt>
      <dd>
        <SomeOf items={lines} first={5}>
          {(shown) => shown.map(({ words }) => <p>{plainText(words)}</p>)}
        </SomeOf>
        <a href={workbenchUrl({ origin }, 'changes')}>Open Changes</a>
      </dd>
      {facts && (
        <>
          <dt>Key URLs{basis}</dt>
          <dd>
            <a href={workbenchUrl({ origin }, 'changes?keys=open')}>
              {keyUrls.length > 0 ? describeKeyUrls(keyUrls) : 'none'}
            </a>
          </dd>
          <dt>AI bots{basis}</dt>
          <dd>
            {describeAccess(facts.access, facts.access.length, refusals).map((line) => (
              <p>{line}</p>
            ))}
          </dd>
        </>
      )}
      {oldestCheck && (
        <>
          <dt>Oldest check</dt>
          <dd title={formatTime(oldestCheck)}>{formatAge(Date.now() - oldestCheck)}</dd>
        </>
      )}
    </dl>
  );
}
