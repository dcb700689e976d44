import type { ComponentChildren, VNode } from 'preact';
import { botCaveat } from '../core/bots/lookup';
import { describeLineAuthor } from '../core/builders/wording';
import { describeUncertainty } from '../core/crawl/uncertainty-wording';
import { reasonFor } from '../core/crawl/verdict-wording';
import { markedPath } from '../core/explain/marked-path';
import { describeSiteBlock } from '../core/explain/site-block';
import { type Markable, markableRule } from '../core/issues/intended';
import { headlineOf } from '../core/page/badge';
import { type PageReport, siteBlockOf } from '../core/page/checks/page-report';
import type { PageCheck } from '../core/page/page-check';
import type { Sign } from '../core/page/signs';
import { Icon } from '../ui/icon';
import { IntendedButton } from '../ui/intended';
import { LineButton } from '../ui/line-button';
import { Code } from '../ui/site-text';
import type { Look } from '../ui/status';
import { STATE_LOOKS } from '../ui/status';
import { usePage } from './model';

export const SIGN_LOOKS: Record<Sign, Look> = {
  ...STATE_LOOKS,
  'not-indexable': { tone: 'warn', icon: 'warning' },
  canonicalised: { tone: 'warn', icon: 'arrow' },
};

interface Props {
  report: PageReport;
  check: PageCheck;
  /** Whether the URL was typed, not visited. */
  isTested: boolean;
  onShowLine: (line: number) => void;
  /** The bot picker. */
  children: ComponentChildren;
}

export function VerdictHeader({ report, check, isTested, onShowLine, children }: Props): VNode {
  const { url, crawl, bot, snapshot, selection } = report;
  const siteBlock = siteBlockOf(report);
  const { text, sign } = headlineOf(report, check);
  const notesCrawling = sign !== crawl.state && crawl.state === 'allowed';
  const uncertainty = describeUncertainty(crawl, bot);
  const rule = crawl.verdict?.rule;
  const caveat = botCaveat(bot);
  const { intended } = usePage();
  const blocking = crawl.state === 'blocked' ? rule : undefined;
  const markable = (): Markable => markableRule(snapshot.origin, report.file!, blocking!.line);
  const mayBeMarked = blocking && intended.marks.value?.length;
  const mark = mayBeMarked ? intended.intent.value.ofRule(snapshot.origin, markable().lines[0]!) : undefined;
  const author = rule && describeLineAuthor(report.file!, rule.line, blocking ? 'with-place' : 'brief');
  return (
    <section class={`verdict ${SIGN_LOOKS[sign].tone}`} aria-label="Verdict">
      <div class="headline">
        <span class="disc">
          <Icon name={SIGN_LOOKS[sign].icon} />
        </span>
        <h1 aria-live="polite">{text}</h1>
        <span>for</span>
        {children}
      </div>
      {siteBlock && !mark && <strong>{describeSiteBlock(siteBlock, bot)}</strong>}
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
            {blocking && !mark && intended.canMark && (
              <>
                {' · '}
                <IntendedButton intended={intended} markable={markable} />
              </>
            )}
          </span>
        </div>
      )}
      {author && <p class="muted">{author}</p>}
      {mark && (
        <p>
          <span class="tag muted">Intended</span> {mark.note}{' '}
          <button type="button" class="link" onClick={() => intended.takeBack(mark)}>
            Take back
          </button>
        </p>
      )}
      {(!rule || rule.isEmpty || notesCrawling) && (
        <p>
          {notesCrawling && 'It may be crawled. '}
          {(!rule || rule.isEmpty) && reasonFor(crawl, snapshot.outcome, bot)}
        </p>
      )}
      {uncertainty && (
        <p>
          <span class="tag warn">Uncertain</span> {uncertainty}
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
