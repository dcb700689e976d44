import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { authorshipOf } from '../../core/builders/authorship';
import { fileOrEmpty } from '../../core/compare/versions';
import { fileStatus, rulesAreKnown } from '../../core/crawl/file-status';
import { describeOutcome } from '../../core/crawl/verdict-wording';
import { draftOutcome } from '../../core/draft/handover/draft';
import { withoutLocked } from '../../core/draft/locked-lines';
import { withMarked } from '../../core/draft/marked-urls';
import { SIZE_LIMIT } from '../../core/robots/crawler-limits';
import type { KeyUrl } from '../../core/watch/key-urls';
import { errorOf } from '../../state/reactive';
import type { OpenDraft } from '../../state/workbench';
import { OwnCopy } from '../../ui/own-copy';
import { Notice } from '../../ui/status';
import { Comparison } from '../comparison/comparison';
import { KeyUrls } from '../comparison/key-urls';
import { useSite } from '../model';
import { DraftHeader } from './draft-header';
import { DraftIssues } from './draft-issues';
import { DraftNotices } from './draft-notices';
import { editorOf } from './editor';
import { DraftTools } from './tools/draft-tools';

/** A robots.txt for a site that has none. It blocks nothing, and names no sitemap that we have not seen. */
const firstFile = (origin: string): string =>
  `User-agent: *\nDisallow:\n\n# If the site has a sitemap, check its URL and remove the # below.\n# Sitemap: ${origin}/sitemap.xml\n`;

function DraftEditor({ model }: { model: OpenDraft }): VNode {
  const { origin, live, bot, marked, workspace } = useSite();
  const file = live.file.value!;
  const { outcome } = file.inUse;
  const liveStatus = fileStatus(file.inUse);
  const editor = editorOf(model);
  const text = model.text.value;
  const httpStatus = outcome.kind === 'found' ? outcome.status : 200;
  const draft = useMemo(() => draftOutcome(text, httpStatus), [text, httpStatus]);
  // An empty editor would pass for the file that we could not read.
  const hasContent = text !== '' || rulesAreKnown(file.inUse);
  const isWebPage = fileStatus({ outcome: draft }) !== 'file';
  const holdsFile = hasContent && !isWebPage;
  const cdn = model.locked.value ? authorshipOf(fileOrEmpty(outcome)).cdn : undefined;
  const hasOnlyCdnLines = cdn !== undefined && withoutLocked(text, model.locked.value) === '';
  function markKeyUrls(urls: readonly KeyUrl[]): void {
    const pathsThat = (mustBe: KeyUrl['mustBe']): string[] =>
      urls.filter((url) => url.mustBe === mustBe && url.bots.includes(bot.value.name)).map(({ path }) => path);
    workspace.change({
      marked: withMarked(withMarked(marked.value, pathsThat('blocked'), 'block'), pathsThat('allowed'), 'allow'),
    });
  }

  const startFirstFile = (
    <button type="button" class="link" onClick={() => model.edit(firstFile(origin))}>
      Start a first one
    </button>
  );

  return (
    <>
      <DraftHeader
        model={model}
        holdsFile={holdsFile}
        versions={rulesAreKnown(file.inUse) && !isWebPage ? { before: outcome, after: draft } : undefined}
      />
      <div class="draft">
        <section class="stack" aria-label="Editor">
          <DraftNotices model={model} isFromOwnCopy={file.ownCopy !== undefined} />
          {cdn && (
            <Notice tone="muted">
              {cdn.builder.name} adds the shaded lines. They are locked, judged with yours, and left out of the
              download. Change them {cdn.builder.where}.
            </Notice>
          )}
          {liveStatus === 'failing' && !model.base.value && (
            <Notice tone="bad">
              robots.txt could not be read ({describeOutcome(outcome)}), so this draft may lack the site’s rules. Start
              from the current file, by opening or pasting it: uploading the draft replaces it.
            </Notice>
          )}
          {isWebPage && (
            <Notice>
              This is a web page, not a robots.txt. If the site has a real file, open or paste that.{' '}
              <button type="button" class="link" onClick={() => model.edit('')}>
                Start an empty file
              </button>
            </Notice>
          )}
          {liveStatus === 'none' && (
            <Notice tone="muted">
              This site has no robots.txt ({describeOutcome(outcome)}), so every bot may crawl everything.{' '}
              {text === '' && startFirstFile}
            </Notice>
          )}
          {hasOnlyCdnLines && model.status.value === 'no-edits' && (
            <Notice tone="muted">The site has no robots.txt of its own. {startFirstFile}</Notice>
          )}
          <OwnCopy file={file} isExplained={liveStatus === 'failing' && !model.base.value} />
          {outcome.kind === 'found' && outcome.bytes.length > SIZE_LIMIT && (
            <Notice>
              The live file is over 500 KiB, and only that much was fetched. To keep the rest, open your own copy of it.
            </Notice>
          )}
          {holdsFile && <DraftTools tools={model.tools} draft={draft} onShowLine={editor.showLine} />}
          <div class="editor" ref={editor.showIn} />
        </section>
        <div class="stack">
          {liveStatus === 'withheld' ? (
            <Notice>We could not read the live file, so we cannot tell what this draft would change.</Notice>
          ) : (
            <Comparison before={outcome} after={draft} tense="proposed" origins={[origin]} />
          )}
          {hasContent && <KeyUrls draft={draft} onWriteRules={markKeyUrls} />}
          {hasContent && <DraftIssues tools={model.tools} draft={draft} text={text} editor={editor} />}
        </div>
      </div>
    </>
  );
}

export function DraftView(): VNode | null {
  const { draft } = useSite();
  const error = errorOf(draft);
  if (error) return <Notice tone="bad">Your saved draft could not be read ({error}). Reload to try again.</Notice>;
  return draft.value ? <DraftEditor model={draft.value} /> : null;
}
