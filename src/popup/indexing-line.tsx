import type { VNode } from 'preact';
import { pageRulesOf } from '../core/bots/page-rules';
import type { ReasonToWait } from '../core/indexing/asking';
import type { IndexingState } from '../core/indexing/assess';
import type { IndexingAnswer } from '../core/report/indexing-answer';
import { describeIndexing, indexingAnswer } from '../core/report/indexing-answer';
import type { PageReport } from '../core/report/page-report';
import { plainText } from '../core/text/sentence';
import { Icon } from '../ui/icon';
import type { Look } from '../ui/status';
import { STATE_LOOKS } from '../ui/status';
import type { OpenPage } from './use-page';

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
  post: 'This page came from a form, so a new request may trigger an action.',
  query: 'With a query, a new request may trigger an action.',
};

interface Props {
  report: PageReport;
  page: OpenPage;
  onShowPage: () => void;
}

export function IndexingLine({ report, page: { observed, asking }, onShowPage }: Props): VNode | null {
  if (!pageRulesOf(report.bot).buildsIndex) return null;
  const answer = indexingAnswer(report);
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
        aria-busy={asking.isPending}
        onClick={onShowPage}
      >
        <Icon name={look.icon} />
        <span>
          <strong>{look === STATE_LOOKS.unknown ? 'Indexing: could not tell' : headline}</strong> · {text}
        </span>
      </button>
      {(asking.reasonToWait || !(observed?.served || asking.isPending)) && (
        <div class="row ask">
          <button type="button" disabled={asking.isPending} onClick={asking.ask}>
            {observed?.served ? 'Check it again' : 'Check it signed out'}
          </button>
          <span class="muted grow">{asking.reasonToWait && REASONS_TO_WAIT[asking.reasonToWait]}</span>
        </div>
      )}
    </>
  );
}
