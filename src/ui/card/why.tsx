import type { ComponentChildren, VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { reasonFor } from '../../core/crawl/verdict-wording';
import { crawlDelay, describeDelay } from '../../core/explain/crawl-delay';
import type { Explanation } from '../../core/explain/explain';
import type { PageReport } from '../../core/page/checks/page-report';
import { LineButton } from '../line-button';
import { Code } from '../site-text';
import { SomeList } from '../some-of';
import { Notice } from '../status';
import { useAsyncOrThrow } from '../use-async';

interface Props {
  report: PageReport;
  /** With its fragment. */
  url: string;
  explain: () => Promise<Explanation>;
  onShowLine?: (line: number) => void;
  /** The edit that would turn the verdict round. */
  children?: ComponentChildren;
}

function Reasoning({ report: { bot, file, snapshot }, url, explain, onShowLine, children }: Props): VNode | null {
  const { latest, isPending } = useAsyncOrThrow(explain, [snapshot.outcome, bot, url]);
  const delay = useMemo(() => crawlDelay(file!, bot), [file, bot]);
  if (!latest) return null;
  const { group, matches, notes } = latest;
  return (
    <div class="stack outdates" aria-busy={isPending}>
      <p>
        {group} {bot.note && <span class="muted">{bot.note}</span>}
      </p>
      {notes.map((note) => (
        <Notice tone="muted">{note}</Notice>
      ))}
      {matches.length > 0 && (
        <section>
          <h2>Rules that match</h2>
          <SomeList items={matches} first={5}>
            {({ line, text, why }) => (
              <>
                <LineButton line={line} onShowLine={onShowLine} /> <Code text={text} limit={200} />
                <p class="muted">{why}</p>
              </>
            )}
          </SomeList>
        </section>
      )}
      {delay && (
        <p>
          <strong>Crawl-delay</strong> {describeDelay(delay, bot)}
        </p>
      )}
      {children}
    </div>
  );
}

export function Why(props: Props): VNode {
  const { crawl, file, snapshot, bot } = props.report;
  if (crawl.gate || !file || !crawl.verdict) return <p>{reasonFor(crawl, snapshot.outcome, bot)}</p>;
  return <Reasoning {...props} />;
}
