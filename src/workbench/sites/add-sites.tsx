import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { PastedSites } from '../../core/sites/pasted-sites';
import { readPastedSites } from '../../core/sites/pasted-sites';
import { count, formatNumber, listSome, messageOf } from '../../core/text/format';
import { quote } from '../../core/text/sentence';
import { askToNotify } from '../../platform/notifications';
import type { Tone } from '../../ui/status';
import { Notice } from '../../ui/status';
import { useWorkbench } from '../model';

export function AddSites({ isFirst }: { isFirst: boolean }): VNode {
  const { board } = useWorkbench();
  const [text, setText] = useState('');
  const [result, setResult] = useState<{ tone: Tone; text: string }>();

  async function watch({ origins, skipped }: PastedSites): Promise<void> {
    const added = await board.watch(origins);
    // What was not understood stays in the box, to be put right.
    setText(skipped.join('\n'));
    const sentences = [
      origins.length > 0 && `Now watching ${count(added, 'more site')}.`,
      added < origins.length && `${formatNumber(origins.length - added)} watched already.`,
      skipped.length > 0 && `No site’s address was found in ${listSome(skipped.map(quote))}.`,
    ];
    setResult({ tone: skipped.length > 0 ? 'warn' : 'good', text: sentences.filter(Boolean).join(' ') });
  }

  function submit(event: Event): void {
    event.preventDefault();
    const pasted = readPastedSites(text);
    if (isFirst && pasted.origins.length > 0) void askToNotify();
    watch(pasted).catch((error) => setResult({ tone: 'bad', text: messageOf(error) }));
  }

  return (
    <form class="stack" onSubmit={submit}>
      <div class="row add-sites">
        <textarea
          class="grow"
          aria-label="Sites to watch"
          placeholder="Paste the domains to watch, one or many"
          rows={isFirst ? 4 : 2}
          spellcheck={false}
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
        <button type="submit" class={isFirst ? 'primary' : undefined} disabled={!text.trim()}>
          Watch these sites
        </button>
      </div>
      {result && <Notice tone={result.tone}>{result.text}</Notice>}
    </form>
  );
}
