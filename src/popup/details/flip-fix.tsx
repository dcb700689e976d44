import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { describeBots } from '../../core/compare/wording';
import type { Edit } from '../../core/draft/apply-edits';
import { formatProblem } from '../../core/explain/not-plain-text';
import type { PageReport } from '../../core/page/checks/page-report';
import { CopyButton } from '../../ui/copy-button';
import { FlipLines } from '../../ui/edit-effect';
import { ErrorNotice } from '../../ui/errors';
import { Code } from '../../ui/site-text';
import { useAsync } from '../../ui/use-async';
import { useWholePage } from '../model';
import { ApplyToDraft } from './apply-to-draft';

function placeOf({ place, line, text }: Edit): string {
  if (place === 'replacing') return text ? `Replace line ${line} with:` : `Delete line ${line}.`;
  return line === 0 ? 'Add at the top of the file:' : `Add after line ${line}:`;
}

function Fix({ report: { file, bot, url, snapshot } }: { report: PageReport }): VNode | null {
  const { outcome, origin } = snapshot;
  const { value: flip, error, isPending } = useAsync(useWholePage().findFlip, [outcome, bot, url]);
  if (error) return <ErrorNotice error={error} />;
  if (!flip)
    return (
      <p class="muted">{isPending ? 'Looking for a safe edit…' : 'We found no edit whose effect we could prove.'}</p>
    );
  const { allows, edits, alsoFlips, mayAlsoFlip, complete, otherBots } = flip;
  const others = [...alsoFlips, ...mayAlsoFlip];
  const isAlone = others.length === 0;
  return (
    <section class="flip">
      <h2>
        To {allows ? 'allow' : 'block'}{' '}
        {isAlone ? 'just this URL' : alsoFlips.length > 0 ? 'this URL, and others with it' : 'this URL'}
      </h2>
      {edits.map((edit) => (
        <>
          {placeOf(edit)}
          {edit.text && (
            <div class="snippet">
              <Code text={edit.text.trim()} />
              <CopyButton label="Copy the edit" text={() => edit.text} />
            </div>
          )}
        </>
      ))}
      {otherBots.length > 0 && (
        <p class="muted">
          This URL would be {allows ? 'allowed' : 'blocked'} for {describeBots([bot.name, ...otherBots])}.
        </p>
      )}
      {isAlone ? (
        <p class="muted">Proved: no other URL changes, for any bot.</p>
      ) : (
        <FlipLines causes={others} complete={complete} />
      )}
      <ApplyToDraft key={flip} origin={origin} file={file!} edits={edits} />
    </section>
  );
}

/** Most allowed pages are meant to be, so how to block one is told only on request. */
export function FlipFix({ report }: { report: PageReport }): VNode | null {
  const { file, bot, url, crawl } = report;
  const [askedFor, setAskedFor] = useState<string>();
  const { allowed, reason } = crawl.verdict!;
  if (formatProblem(file!) || bot.tokens.length === 0 || reason === 'robots-file') return null;
  if (!allowed || askedFor === url) return <Fix report={report} />;
  return (
    <button type="button" class="link more" onClick={() => setAskedFor(url)}>
      How would I block it?
    </button>
  );
}
