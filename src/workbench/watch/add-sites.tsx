import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { count, formatNumber, listSome, messageOf } from '../../core/text/format';
import { quote } from '../../core/text/sentence';
import type { BriefRow } from '../../core/watch/board';
import type { PastedSites } from '../../core/watch/pasted-sites';
import { readPastedSites, siteName } from '../../core/watch/pasted-sites';
import { askToNotify } from '../../platform/notifications';
import { Dialog, DialogActions } from '../../ui/dialog';
import { LinesField } from '../../ui/lines-field';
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

export function AddSites({ onClose }: { onClose: () => void }): VNode {
  const { board } = useWorkbench();
  const [text, setText] = useState('');
  const [problem, setProblem] = useState<{ tone: Tone; text: string }>();
  const pasted = useMemo(() => readPastedSites(text), [text]);

  async function watch({ origins, labels, skipped }: PastedSites): Promise<void> {
    const added = await board.watch(origins, labels);
    if (skipped.length === 0) return onClose();
    // What was not understood stays in the box, to be put right.
    setText(skipped.join('\n'));
    const done = added > 0 ? `Now watching ${count(added, 'more site')}. ` : '';
    setProblem({ tone: 'warn', text: `${done}No site’s URL was found in ${listSome(skipped.map(quote))}.` });
  }

  function submit(): void {
    if (board.rows.value?.length === 0) void askToNotify();
    watch(pasted).catch((error) => setProblem({ tone: 'bad', text: messageOf(error) }));
  }

  return (
    <Dialog title="Add sites" onClose={onClose}>
      <LinesField
        label="Sites to watch"
        placeholder="Paste domains: one, a list, or a sheet with a Client column for labels"
        value={text}
        onInput={(typed) => {
          setText(typed);
          setProblem(undefined);
        }}
      />
      {problem ? <Notice tone={problem.tone}>{problem.text}</Notice> : text.trim() && <Preview pasted={pasted} />}
      <DialogActions>
        <button type="button" class="primary" disabled={pasted.origins.length === 0} onClick={submit}>
          Watch these sites
        </button>
      </DialogActions>
    </Dialog>
  );
}
