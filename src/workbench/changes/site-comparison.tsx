import type { VNode } from 'preact';
import { fileStatus } from '../../core/crawl/file-status';
import type { SiteFile } from '../../core/crawl/site-file';
import type { Outcome, Snapshot } from '../../core/crawl/snapshot';
import { describeOutcome } from '../../core/crawl/verdict-wording';
import { count } from '../../core/text/format';
import { revealHidden, shorten } from '../../core/text/site-text';
import { wwwTwin } from '../../core/urls/host-variants';
import { readTypedOrigin } from '../../core/urls/typed-url';
import { originOf } from '../../core/urls/web-url';
import { Dialog } from '../../ui/dialog';
import { EntryForm, SITE_HINT } from '../../ui/entry-form';
import { OwnCopy } from '../../ui/own-copy';
import { Notice } from '../../ui/status';
import { useAsync } from '../../ui/use-async';
import { Comparison } from '../comparison/comparison';
import { useSite } from '../model';
import { WorkbenchBot } from '../workbench-bot';

/** A file that we were not shown is never taken for an empty one: the comparison waits for the user's copy of it. */
export function comparableFile(file: SiteFile | undefined): Outcome | undefined {
  const status = file && fileStatus(file.inUse);
  return status === 'withheld' || status === 'web-page' ? undefined : file?.inUse.outcome;
}

/** What is odd about where a site's robots.txt came from. */
function redirectNote({ origin, redirects }: Snapshot, otherOrigin: string): string | undefined {
  const end = redirects.findLast(({ status }) => status !== 0)?.to;
  if (!end || originOf(end) === origin) return undefined;
  return originOf(end) === otherOrigin
    ? `The robots.txt of ${origin} redirects to that of ${otherOrigin}, so both sides are the same file.`
    : `The robots.txt of ${origin} redirects to ${revealHidden(shorten(end, 200))}.`;
}

function Side({ file, otherOrigin }: { file: SiteFile; otherOrigin: string }): VNode {
  const { snapshot, status } = file;
  const note = redirectNote(snapshot, otherOrigin);
  return (
    <>
      {note && <Notice>{note}</Notice>}
      {fileStatus(file.inUse) === 'web-page' && (
        <Notice>{snapshot.origin} returns a web page in place of robots.txt, so there is no file to compare.</Notice>
      )}
      {status !== 'file' && (
        <section class="card">
          <h2>{snapshot.origin}</h2>
          <OwnCopy file={file} />
        </section>
      )}
    </>
  );
}

export function ChooseOtherSite({ onClose }: { onClose: () => void }): VNode {
  const { origin, changes } = useSite();
  const otherOrigin = changes.otherOrigin.value;
  const twin = /^https?:\/\/(www\.|[^.]+\.[a-z]+$)/.test(origin) ? wwwTwin(origin) : undefined;
  function compare(next: string): void {
    if (next === otherOrigin) void changes.other.refresh(false);
    else changes.compareWith(next);
    onClose();
  }
  return (
    <Dialog title="Compare with another site" onClose={onClose}>
      <p class="muted">See what would change if this site had another’s robots.txt, such as staging’s.</p>
      <EntryForm
        label="The other site"
        placeholder="staging.example.com"
        action="Compare"
        autofocus
        initial={otherOrigin ?? twin ?? ''}
        read={readTypedOrigin}
        hint={SITE_HINT}
        onSubmit={compare}
      />
    </Dialog>
  );
}

export function SiteComparison({ otherOrigin }: { otherOrigin: string }): VNode {
  const { origin, live, changes } = useSite();
  const { other } = changes;
  const file = live.file.value!;
  const otherFile = other.file.value;
  const failure = other.fetching.failures.value[0];
  const before = comparableFile(file);
  const after = comparableFile(otherFile);
  return (
    <>
      <div class="row">
        <p class="grow">
          If <strong>{origin}</strong> had the robots.txt of <strong>{otherOrigin}</strong>
          {otherFile ? ` (${describeOutcome(otherFile.snapshot.outcome)}):` : `: ${failure ? '' : 'fetching…'}`}
        </p>
        <WorkbenchBot />
        <button type="button" onClick={() => changes.compareWith(undefined)}>
          Stop comparing
        </button>
      </div>
      {failure && <Notice tone="bad">{failure.message}</Notice>}
      <Side file={file} otherOrigin={otherOrigin} />
      {otherFile && <Side file={otherFile} otherOrigin={origin} />}
      {before && after && (
        <div class="side-by-side">
          <Comparison before={before} after={after} tense="proposed" origins={[origin, otherOrigin]} />
        </div>
      )}
    </>
  );
}

/** For when the list of key URLs goes by another site's file. */
export function LiveFailures(): VNode | null {
  const { keyUrls } = useSite();
  const judged = useAsync(() => keyUrls.judge(), [keyUrls.urls.value, keyUrls.live.value]);
  const failing = judged.latest?.filter(({ result }) => result === 'fails').length;
  if (!failing) return null;
  return (
    <Notice tone="bad">On the live site, {count(failing, 'key URL has', 'key URLs have')} the wrong verdict.</Notice>
  );
}
