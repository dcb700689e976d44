import type { VNode } from 'preact';
import { plainText } from '../../core/text/sentence';
import { hostOf } from '../../core/urls/web-url';
import type { SiteRow } from '../../core/watch/board';
import { countKeyPages, describeKeyPages } from '../../core/watch/page-wording';
import { useWorkbench } from '../model';

/** The switch for requesting a site's key URLs, what they came to, and each one that fails. */
export function PagesCell({ row: { origin, skipsPages, pages } }: { row: SiteRow }): VNode {
  const { setOptions } = useWorkbench().board;
  const faulty = pages.filter(({ fault }) => fault);
  return (
    <>
      <label>
        <input
          type="checkbox"
          aria-label={`Watch the pages of ${hostOf(origin)}`}
          checked={!skipsPages}
          onChange={({ currentTarget }) =>
            setOptions([origin], { skipsPages: currentTarget.checked ? undefined : true })
          }
        />{' '}
        {countKeyPages(pages) || <span class="muted">{skipsPages ? 'Off' : 'Not yet'}</span>}
      </label>
      {faulty.length > 1 && (
        <details>
          <summary>Which</summary>
          {faulty.map((page) => (
            <p key={page.path}>{plainText(describeKeyPages([page]))}</p>
          ))}
        </details>
      )}
    </>
  );
}
