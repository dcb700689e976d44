import type { VNode } from 'preact';
import { pageRulesOf } from '../core/bots/page-rules';
import type { IndexingState } from '../core/page/indexing/assess';
import type { IndexingAnswer } from '../core/page/indexing-answer';
import { describeIndexing, openPageAnswer } from '../core/page/indexing-answer';
import type { PageReport } from '../core/page/page-report';
import type { ReasonToWait } from '../core/page/requests/live-test';
import { plainText } from '../core/text/sentence';
import { Icon } from '../ui/icon';
import type { Look } from '../ui/status';
import { STATE_LOOKS } from '../ui/status';
import { usePage } from './model';

const NEUTRAL: Look = { tone: 'muted', icon: 'info' };
const WARNING: Look = { tone: 'warn', icon: 'alert' };

const LOOKS: Record<IndexingState, Look> = {
  indexable: STATE_LOOKS.allowed,
  'clear-in-tab': NEUTRAL,
  'not-indexable': WARNING,
  doubtful: WARNING,
  elsewhere: { tone: 'warn', icon: 'arrow' },
  screened: STATE_LOOKS.unknown,
  unknown: STATE_LOOKS.unknown,
};

function lookOf(answer: IndexingAnswer): Look {
  if (answer.kind === 'listed-unread' || answer.kind === 'if-crawled') return NEUTRAL;
  return answer.kind === 'as-read' ? LOOKS[answer.indexing.state] : WARNING;
}

const REASONS_TO_WAIT: Record<ReasonToWait, string> = {
  setting: 'Your options ask for a click.',
  paused: 'This site is paused.',
  post: 'This page came from a form, so a new request might repeat it.',
  query: 'With a query, a new request might act on the site.',
  secret: 'Its address may hold a secret, which a new request might spend.',
  action: 'By its address, a new request might act on the site.',
  unseen: 'We did not see this page load.',
  status: 'Only a page that answered 200 is requested unasked.',
  'not-crawlable': 'Only a page that is open to crawlers is requested unasked.',
  noindex: 'A page with a noindex is never requested unasked.',
  following: 'As you browse, only robots.txt is requested.',
  'not-canonical': 'Only a page that names itself as canonical is requested unasked.',
};

export function IndexingLine({ report }: { report: PageReport }): VNode | null {
  const { open, show } = usePage();
  const served = open.observed.value?.served;
  const reasonToWait = open.reasonToWait.value;
  const isPending = open.fetching.isRunning.value;
  const answer = openPageAnswer(report);
  if (!answer && !pageRulesOf(report.bot).buildsIndex) return null;
  if (!answer) return <div class="alert muted">Indexing: reading the page…</div>;
  const { headline, reason } = describeIndexing(answer, report);
  const look = lookOf(answer);
  const text = plainText(reason);
  return (
    <>
      <button
        type="button"
        class={`alert indexing ${look.tone}`}
        title={text}
        aria-busy={isPending}
        onClick={() => show('page')}
      >
        <Icon name={look.icon} />
        <span>
          <strong>{look === STATE_LOOKS.unknown ? 'Indexing: could not tell' : headline}</strong> · {text}
        </span>
      </button>
      {(reasonToWait || !(served || isPending)) && (
        <div class="row ask">
          <button type="button" disabled={isPending} onClick={open.fetchSignedOut}>
            {served ? 'Check it again' : 'Check it signed out'}
          </button>
          <span class="muted grow">{reasonToWait && REASONS_TO_WAIT[reasonToWait]}</span>
        </div>
      )}
    </>
  );
}
