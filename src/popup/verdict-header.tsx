import type { ComponentChildren, VNode } from 'preact';
import { botCaveat } from '../core/bots/lookup';
import { authorshipOf } from '../core/builders/authorship';
import { describeAuthor } from '../core/builders/wording';
import { describeDoubt } from '../core/crawl/doubt-wording';
import { fileStatus } from '../core/crawl/file-status';
import { reasonFor, stateLabel } from '../core/crawl/verdict-wording';
import { markedPath } from '../core/explain/marked-path';
import { describeClosure } from '../core/explain/site-closure';
import { markableRule } from '../core/lint/intended';
import { signFor } from '../core/report/badge';
import { indexingAnswer } from '../core/report/indexing-answer';
import type { PageReport } from '../core/report/page-report';
import { LineButton } from '../ui/findings';
import { Icon } from '../ui/icon';
import { IntendedButton } from '../ui/intended';
import { Code } from '../ui/site-text';
import type { Tone } from '../ui/status';
import { STATE_LOOKS } from '../ui/status';
import { usePage } from './model';

function toneOf(report: PageReport): Tone {
  const { crawl, snapshot } = report;
  // The badge is amber where crawling is allowed and indexing is not, and the colours must agree.
  const sign = signFor(crawl, indexingAnswer(report));
  if (sign === 'not-indexable' || sign === 'canonicalised') return 'warn';
  // Allowed for want of a file that we were not shown is no good news.
  return crawl.state === 'allowed' && fileStatus(snapshot) === 'withheld' ? 'muted' : STATE_LOOKS[crawl.state].tone;
}

interface Props {
  report: PageReport;
  /** Whether the URL was typed, not visited. */
  isTested: boolean;
  onShowLine: (line: number) => void;
  /** The bot picker. */
  children: ComponentChildren;
}

export function VerdictHeader({ report, isTested, onShowLine, children }: Props): VNode {
  const { url, crawl, bot, snapshot, selection, closure } = report;
  const { icon } = STATE_LOOKS[crawl.state];
  const tone = toneOf(report);
  const doubt = describeDoubt(crawl, bot);
  const rule = crawl.verdict?.rule;
  const caveat = botCaveat(bot);
  const { intended } = usePage();
  const blocking = crawl.state === 'blocked' ? rule : undefined;
  const markable = blocking && markableRule(snapshot.origin, report.file!, blocking.line);
  const mark = markable && intended.intent.value.ofRule(snapshot.origin, markable.lines[0]!);
  const authorship = blocking && authorshipOf(report.file!);
  const author = authorship?.authorOf(blocking!.line);
  return (
    <section class={`verdict ${tone}`} aria-label="Verdict">
      <div class="headline">
        <span class="disc">
          <Icon name={icon} />
        </span>
        <h1 aria-live="polite">{stateLabel(crawl.state, bot)}</h1>
        <span>for</span>
        {children}
      </div>
      {closure && !mark && <strong>{describeClosure(closure, bot)}</strong>}
      <code class="url" title={url}>
        {isTested && <span class="tag muted">Test</span>} <span class="origin">{snapshot.origin}</span>
        {markedPath(url, crawl.verdict?.pattern, bot.dialect).map(({ text, isMatched }) =>
          isMatched ? <mark>{text}</mark> : text,
        )}
      </code>
      {rule && (
        <div class="rule">
          <Code text={rule.text} limit={160} />
          <span>
            <LineButton line={rule.line} onShowLine={onShowLine} /> · group <Code text={selection!.token!} />
            {markable && !mark && intended.canMark && (
              <>
                {' · '}
                <IntendedButton intended={intended} markable={() => markable} />
              </>
            )}
          </span>
        </div>
      )}
      {author && author.kind !== 'added' && <p class="muted">{describeAuthor(author, authorship!)}</p>}
      {mark && (
        <p>
          <span class="tag muted">Intended</span> {mark.note}{' '}
          <button type="button" class="link" onClick={() => intended.takeBack(mark)}>
            Take back
          </button>
        </p>
      )}
      {(!rule || rule.isEmpty) && <p>{reasonFor(crawl, snapshot.outcome, bot)}</p>}
      {doubt && (
        <p>
          <span class="tag warn">Uncertain</span> {doubt}
        </p>
      )}
      {caveat && (
        <p>
          {bot.name}: {caveat}.
        </p>
      )}
    </section>
  );
}
