import type { VNode } from 'preact';
import type { PageReport } from '../../core/page/checks/page-report';
import { LineButton } from '../../ui/line-button';
import { Code } from '../../ui/site-text';
import { SomeOf } from '../../ui/some-of';
import { Notice } from '../../ui/status';
import { useAsyncOrThrow } from '../../ui/use-async';
import { FlipFix } from './flip-fix';
import { usePageDetails } from './model';

interface Props {
  report: PageReport;
  /** With its fragment. */
  url: string;
  onShowLine: (line: number) => void;
}

export function Why({ report, url, onShowLine }: Props): VNode | null {
  const {
    bot,
    snapshot: { outcome },
  } = report;
  const details = usePageDetails();
  const { latest, isPending } = useAsyncOrThrow(details.explain, [outcome, bot, url]);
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
          <SomeOf items={matches} first={5}>
            {(shown) => (
              <ol class="list">
                {shown.map(({ line, text, why }) => (
                  <li key={line}>
                    <LineButton line={line} onShowLine={onShowLine} /> <Code text={text} limit={200} />
                    <p class="muted">{why}</p>
                  </li>
                ))}
              </ol>
            )}
          </SomeOf>
        </section>
      )}
      <FlipFix report={report} />
    </div>
  );
}
