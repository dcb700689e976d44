import type { VNode } from 'preact';
import { pageRulesOf } from '../core/bots/page-rules';
import type { PageReport } from '../core/page/checks/page-report';
import { indexingLine } from '../core/page/indexing-line';
import type { PageCheck } from '../core/page/page-check';
import type { ReasonToWait } from '../core/page/requests/live-test';
import { plainText } from '../core/text/sentence';
import { Icon } from '../ui/icon';
import type { Look } from '../ui/status';
import { usePage } from './model';
import { SIGN_LOOKS } from './verdict-header';

const NEUTRAL: Look = { tone: 'muted', icon: 'info' };

const REASONS_TO_WAIT: Record<ReasonToWait, string> = {
  setting: 'Your options ask for a click.',
  paused: 'This site is paused.',
  post: 'This page came from a form, so a new request might repeat it.',
  query: 'With a query, a new request may change something.',
  secret: 'Its URL may hold a secret, which a new request might spend.',
  action: 'A new request for this URL may change something, such as a logout.',
  unseen: 'We did not see this page load.',
  status: 'Only a page that returned 200 is requested unasked.',
  'not-crawlable': 'Only a page that robots.txt allows is requested unasked.',
  noindex: 'A page with a noindex is never requested unasked.',
  following: 'As you browse, only robots.txt is requested.',
  'not-canonical': 'Only a page that names itself as canonical is requested unasked.',
};

export function IndexingLine({ report, check }: { report: PageReport; check: PageCheck }): VNode | null {
  const { open, show } = usePage();
  const served = open.observed.value?.served;
  const reasonToWait = open.reasonToWait.value;
  const isPending = open.fetching.isRunning.value;
  if (!report.indexing)
    return pageRulesOf(report.bot).buildsIndex ? (
      <div class="status-line muted">Indexing: reading the page…</div>
    ) : null;
  const line = indexingLine(report, check);
  if (!line) return null;
  const look = line.sign ? SIGN_LOOKS[line.sign] : NEUTRAL;
  const text = plainText(line.reason);
  return (
    <>
      <button
        type="button"
        class={`status-line indexing ${look.tone}`}
        title={text}
        aria-busy={isPending}
        onClick={() => show('page')}
      >
        <Icon name={look.icon} />
        <span>
          <strong>{line.title}</strong> · {text}
        </span>
      </button>
      {(reasonToWait || !(served || isPending)) && (
        <div class="row ask">
          <button type="button" disabled={isPending} onClick={open.testLiveUrl}>
            {served ? 'Test again' : 'Test live URL'}
          </button>
          <span class="muted grow">{reasonToWait && REASONS_TO_WAIT[reasonToWait]}</span>
        </div>
      )}
    </>
  );
}
