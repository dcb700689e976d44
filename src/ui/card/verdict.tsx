import type { ComponentChildren, VNode } from 'preact';
import { botCaveat } from '../../core/bots/lookup';
import { describeLineAuthor } from '../../core/builders/wording';
import { describeUncertainty, reasonFor } from '../../core/crawl/verdict-wording';
import { markedPath } from '../../core/explain/marked-path';
import { describeSiteBlock } from '../../core/explain/site-block';
import { headlineOf } from '../../core/page/badge';
import { type PageReport, siteBlockOf } from '../../core/page/checks/page-report';
import type { PageCheck } from '../../core/page/page-check';
import type { Sign } from '../../core/page/signs';
import { hostOf } from '../../core/urls/web-url';
import { Icon } from '../icon';
import { LineButton } from '../line-button';
import { Code } from '../site-text';
import { type Look, STATE_LOOKS } from '../status';
import { Tag } from '../tag';

const SIGN_LOOKS: Record<Sign, Look> = {
  ...STATE_LOOKS,
  'not-indexable': { tone: 'warn', icon: 'warning' },
  canonicalised: { tone: 'warn', icon: 'arrow' },
};

interface Props {
  report: PageReport;
  check: PageCheck;
  /** `h2` where the card stands beside a view that has a title of its own. */
  Heading?: 'h1' | 'h2';
  onShowLine?: (line: number) => void;
  /** The bot picker. */
  children: ComponentChildren;
}

export function Verdict({ report, check, Heading = 'h1', onShowLine, children }: Props): VNode {
  const { url, crawl, bot, snapshot, selection } = report;
  const siteBlock = siteBlockOf(report);
  const { text, sign } = headlineOf(report, check);
  const uncertainty = describeUncertainty(crawl, bot);
  const rule = crawl.verdict?.rule;
  const caveat = botCaveat(bot);
  const author =
    rule && describeLineAuthor(report.file!, rule.line, crawl.state === 'blocked' ? 'with-place' : 'brief');
  // The headline may be about the page, so this names robots.txt.
  const isUnmatched = crawl.verdict?.reason === 'no-rule' && !crawl.gate;
  return (
    <section class={`verdict ${SIGN_LOOKS[sign].tone}`} aria-label="Verdict">
      <div class="headline">
        <Icon name={SIGN_LOOKS[sign].icon} />
        <Heading aria-live="polite">{text}</Heading>
        <span class="unseen">for</span>
        {children}
      </div>
      <code class="url" title={url}>
        <span class="origin">{url.startsWith('https:') ? hostOf(snapshot.origin) : snapshot.origin}</span>
        {markedPath(url, crawl.verdict?.pattern, bot.dialect).map(({ text, isMatched }) =>
          isMatched ? <mark>{text}</mark> : text,
        )}
      </code>
      {rule && (
        <div class="deciding-rule">
          <Code text={rule.text} limit={160} />{' '}
          <span>
            <LineButton line={rule.line} onShowLine={onShowLine} /> · group <Code text={selection!.token!} />
          </span>
        </div>
      )}
      {siteBlock && <strong>{describeSiteBlock(siteBlock, bot)}</strong>}
      {author && <p>{author}</p>}
      {(!rule || rule.isEmpty) && (
        <p>{isUnmatched ? 'robots.txt allows it: no rule matches.' : reasonFor(crawl, snapshot.outcome, bot)}</p>
      )}
      {uncertainty && (
        <p>
          <Tag tone="warn">Uncertain</Tag> {uncertainty}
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
