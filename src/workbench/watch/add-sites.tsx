import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { count, formatNumber, listSome, messageOf } from '../../core/text/format';
import { quote } from '../../core/text/sentence';
import type { BriefRow } from '../../core/watch/board';
import type { PastedSites } from '../../core/watch/pasted-sites';
import { readPastedSites, siteName } from '../../core/watch/pasted-sites';
import { askToNotify } from '../../platform/notifications';
import { Notice } from '../../ui/status';
import type { Tone } from '../../ui/tag';
import { useWorkbench } from '../model';

const NAMED_IN_PREVIEW = 30;

/** The watched sites whose label the sheet would change. */
function relabelled({ labels }: PastedSites, rows: readonly BriefRow[]): string[] {
  return rows.flatMap(({ origin, label }) => {
    const next = labels.get(origin);
    if (next === undefined || next === label) return [];
    return `${siteName(origin)} (${next}${label ? `, was ${label}` : ''})`;
  });
}

/** What a click would add, so that a wrong column is seen before any request is made. */
function Preview({ pasted }: { pasted: PastedSites }): VNode {
  const { origins, labels, skipped } = pasted;
  const rows = useWorkbench().board.rows.value ?? [];
  const watched = new Set(rows.map(({ origin }) => origin));
  const labelled = relabelled(pasted, rows);
  const added = origins
    .filter((origin) => !watched.has(origin))
    .map((origin) => siteName(origin) + (labels.has(origin) ? ` (${labels.get(origin)})` : ''));
  return (
    <p role="status">
      {added.length > 0
        ? `Will add ${count(added.length, 'site')}: ${listSome(added, NAMED_IN_PREVIEW)}.`
        : 'No new site to add.'}{' '}
      {labelled.length > 0 &&
        `Will label ${count(labelled.length, 'watched site')}: ${listSome(labelled, NAMED_IN_PREVIEW)}. `}
      <span class="muted">
        {added.length < origins.length && `${formatNumber(origins.length - added.length)} watched already. `}
        {skipped.length > 0 && `Left out: ${listSome(skipped.map(quote))}.`}
      </span>
    </p>
  );
}

export function AddSites({ isFirst }: { isFirst: boolean }): VNode {
  const { board } = useWorkbench();
  const [text, setText] = useState('');
  const [result, setResult] = useState<{ tone: Tone; text: string }>();

  const pasted = useMemo(() => readPastedSites(text), [text]);

  async function watch({ origins, labels, skipped }: PastedSites): Promise<void> {
    const labelled = relabelled(pasted, board.rows.value ?? []).length;
    const added = await board.watch(origins, labels);
    // What was not understood stays in the box, to be put right.
    setText(skipped.join('\n'));
    const sentences = [
      added > 0 && `Now watching ${count(added, 'more site')}.`,
      added < origins.length && `${formatNumber(origins.length - added)} watched already.`,
      labelled > 0 && `Labelled ${count(labelled, 'watched site')}.`,
      skipped.length > 0 && `No site’s URL was found in ${listSome(skipped.map(quote))}.`,
    ];
    setResult({ tone: skipped.length > 0 ? 'warn' : 'good', text: sentences.filter(Boolean).join(' ') });
  }

  function submit(event: Event): void {
    event.preventDefault();
    if (isFirst && pasted.origins.length > 0) void askToNotify();
    watch(pasted).catch((error) => setResult({ tone: 'bad', text: messageOf(error) }));
  }

  return (
    <form class="stack" onSubmit={submit}>
      <div class="row add-sites">
        <textarea
          class="grow"
          aria-label="Sites to watch"
          placeholder="Paste the domains to watch: one, a list or a sheet"
          rows={isFirst ? 4 : 2}
          spellcheck={false}
          value={text}
          onInput={(event) => {
            setText(event.currentTarget.value);
            setResult(undefined);
          }}
        />
        <button type="submit" class={isFirst ? 'primary' : undefined} disabled={!text.trim()}>
          Watch these sites
        </button>
      </div>
      {result ? <Notice tone={result.tone}>{result.text}</Notice> : text.trim() && <Preview pasted={pasted} />}
    </form>
  );
}
