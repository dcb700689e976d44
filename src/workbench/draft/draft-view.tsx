import type { VNode } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import type { Outcome } from '../../core/crawl/snapshot';
import { isFailure } from '../../core/crawl/snapshot';
import { describeOutcome } from '../../core/crawl/verdict-wording';
import type { MarkedText } from '../../core/edit/marked-urls';
import { withMarked } from '../../core/edit/marked-urls';
import { SIZE_LIMIT } from '../../core/robots/crawler-limits';
import type { DraftContent } from '../../core/sites/draft';
import { isPageInstead } from '../../core/sites/history';
import type { JudgedKeyUrl, KeyUrl } from '../../core/sites/key-urls';
import { readDraft } from '../../platform/store/drafts';
import { liveFileOf } from '../../state/draft';
import { Notice } from '../../ui/status';
import { useAsync } from '../../ui/use-async';
import { useOwnCopy } from '../../ui/use-own-copy';
import { WithheldFile } from '../../ui/withheld-file';
import { Comparison } from '../comparison/comparison';
import { KeyUrls } from '../comparison/key-urls';
import { seenOutcome } from '../seen-outcome';
import type { SiteProps } from '../site-props';
import { DraftActions } from './draft-actions';
import { DraftFindings } from './draft-findings';
import { draftOutcome } from './draft-outcome';
import { DraftTools } from './tools/draft-tools';
import { useDraft } from './use-draft';

interface Props extends SiteProps {
  isShown: boolean;
  marked: MarkedText;
  onMarked: (marked: MarkedText) => void;
}

const NOT_SEEN: Outcome = { kind: 'missing', status: 401 };

function DraftEditor({
  isShown,
  snapshot,
  bot,
  ownTokens,
  listedOrigins,
  unit,
  marked,
  onMarked,
  stored,
}: Props & { stored?: DraftContent }): VNode {
  const { origin } = snapshot;
  const copy = useOwnCopy(snapshot);
  const seen = seenOutcome(snapshot, copy);
  const outcome = seen ?? NOT_SEEN;
  const host = useRef<HTMLDivElement>(null);
  const live = useMemo(() => liveFileOf(seen), [seen]);
  const { model, editor } = useDraft(host, origin, stored, live);
  const text = model.text.value;
  const status = outcome.kind === 'found' ? outcome.status : 200;
  const draft = useMemo(() => draftOutcome(text, status), [text, status]);
  // An empty editor would pass for the file that we could not read.
  const hasContent = text !== '' || (seen !== undefined && !isFailure(seen));
  const isWebPage = useMemo(() => isPageInstead(draft), [draft]);
  function markKeyUrls(urls: readonly JudgedKeyUrl[]): void {
    const pathsThat = (mustBe: KeyUrl['mustBe']): string[] =>
      urls.filter((url) => url.mustBe === mustBe && url.bots.includes(bot.name)).map(({ path }) => path);
    onMarked(withMarked(withMarked(marked, pathsThat('blocked'), 'block'), pathsThat('allowed'), 'allow'));
  }

  return (
    <div class="columns draft" hidden={!isShown}>
      <section class="card" aria-label="Editor">
        <DraftActions model={model} isFromOwnCopy={copy !== undefined} />
        {isFailure(outcome) && !model.base.value && (
          <Notice tone="bad">
            robots.txt could not be read ({describeOutcome(outcome)}), so this draft may lack the site’s rules. Start
            from the current file, by opening or pasting it: uploading the draft replaces it.
          </Notice>
        )}
        {isWebPage && (
          <Notice>
            This is a web page, not a robots.txt. If the site has a real file, open or paste that.{' '}
            <button type="button" class="link" onClick={() => editor?.replace('', 'edit')}>
              Start an empty file
            </button>
          </Notice>
        )}
        <WithheldFile snapshot={snapshot} copy={copy} />
        {outcome.kind === 'found' && outcome.bytes.length > SIZE_LIMIT && (
          <Notice>
            The live file is over 500 KiB, and only that much was fetched. To keep the rest, open your own copy of it.
          </Notice>
        )}
        {editor && hasContent && !isWebPage && (
          <DraftTools editor={editor} draft={draft} origin={origin} bot={bot} marked={marked} onMarked={onMarked} />
        )}
        <div class="editor" ref={host} />
      </section>
      <div class="stack">
        {isShown && seen && (
          <Comparison
            before={seen}
            after={draft}
            tense="proposed"
            bot={bot}
            origins={[origin]}
            listedOrigins={listedOrigins}
          />
        )}
        {!seen && <Notice>We have not seen the live file, so we cannot tell what this draft would change.</Notice>}
        {isShown && hasContent && (
          <KeyUrls
            origin={origin}
            live={outcome}
            draft={draft}
            bot={bot}
            ownTokens={ownTokens}
            unit={unit}
            onWriteRules={markKeyUrls}
          />
        )}
        {hasContent && <DraftFindings draft={draft} text={text} origin={origin} bot={bot} editor={editor} />}
      </div>
    </div>
  );
}

export function DraftView(props: Props): VNode | null {
  const { origin } = props.snapshot;
  const { value, error, isPending } = useAsync(() => readDraft(origin), [origin]);
  // Editing without having read the stored draft would overwrite it.
  if (error)
    return props.isShown ? (
      <Notice tone="bad">Your saved draft could not be read ({error}). Reload to try again.</Notice>
    ) : null;
  return isPending ? null : <DraftEditor {...props} stored={value} />;
}
