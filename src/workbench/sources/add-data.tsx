import type { VNode } from 'preact';
import type { Snapshot } from '../../core/crawl/snapshot';
import { mayHoldVisitors } from '../../core/import/logs/detect-log';
import { namedSitemaps, whyNoSitemap } from '../../core/import/sitemaps/named-sitemaps';
import { type SourceKind, sourceNote } from '../../core/import/source';
import { count, listSome } from '../../core/text/format';
import { quote } from '../../core/text/sentence';
import { readTypedUrl } from '../../core/urls/typed-url';
import { withoutFragment } from '../../core/urls/web-url';
import { PASTE_BOX } from '../../state/list/sources';
import { Dialog } from '../../ui/dialog';
import { EntryForm } from '../../ui/entry-form';
import { FileButton } from '../../ui/files';
import { JobStatus } from '../../ui/job';
import { OwnCopy } from '../../ui/own-copy';
import { Notice } from '../../ui/status';
import { LinkButton } from '../links';
import { useWorkbench } from '../model';
import { LogChooserDialog, ReadAsLogButton } from './log-notes';
import { SourceList } from './source-list';

/** A text box this full would make the page pause, so a longer paste is added without entering it. */
const LONGEST_SHOWN_PASTE = 100_000;

function AddSitemaps({ snapshot }: { snapshot: Snapshot }): VNode {
  const { sources, adding } = useWorkbench();
  const { origin } = snapshot;
  const named = namedSitemaps(snapshot);
  return (
    <section class="add-part" aria-label="Sitemaps">
      <h3>Sitemaps</h3>
      <div class="row">
        {named.length > 0 && (
          <button type="button" onClick={() => adding.showAdded(() => sources.addSitemaps(named))}>
            Read the {named.length === 1 ? 'sitemap' : count(named.length, 'sitemap')} in{' '}
            {snapshot.suppliedBy && 'your copy of '}robots.txt
          </button>
        )}
        <EntryForm
          label="Sitemap URL"
          placeholder="Another sitemap’s URL"
          action="Read sitemap"
          initial={named.length > 0 ? undefined : '/sitemap.xml'}
          read={(typed) =>
            readTypedUrl(typed, origin) ??
            (/^[\w-]+\.\w/.test(typed.trim()) ? readTypedUrl(`/${typed.trim()}`, origin) : undefined)
          }
          hint="Give a full URL, or a path such as /sitemap.xml."
          onSubmit={(url) =>
            adding.showAdded(() => sources.addSitemaps([{ url: withoutFragment(url.href), initiator: url.origin }]))
          }
        />
        {named.length === 0 && <small>{whyNoSitemap(snapshot)}</small>}
      </div>
    </section>
  );
}

function AddPasted({ tabId }: { tabId?: number }): VNode {
  const { sources, adding, site, workspace } = useWorkbench();
  const pasted = workspace.settings.value.pasted ?? '';
  const replaces = sources.active.value.some(({ identity }) => identity === PASTE_BOX);
  function takeWithoutShowing(event: ClipboardEvent): void {
    const text = event.clipboardData?.getData('text/plain') ?? '';
    if (text.length <= LONGEST_SHOWN_PASTE && !mayHoldVisitors(text)) return;
    event.preventDefault();
    void adding.showAdded(() => sources.addPasted(text));
  }
  return (
    <section class="add-part" aria-label="Paste">
      <h3>Paste</h3>
      <div class="stack">
        <textarea
          rows={3}
          autofocus
          aria-label="URLs, one a line"
          placeholder={site ? 'URLs or paths, one a line' : 'URLs, one a line'}
          spellcheck={false}
          value={pasted}
          onPaste={takeWithoutShowing}
          onInput={(event) => workspace.change({ pasted: event.currentTarget.value || undefined })}
        />
        <div class="row">
          <button
            type="button"
            class="primary"
            disabled={!pasted.trim()}
            onClick={() => adding.showAdded(() => sources.addTyped(pasted))}
          >
            {replaces ? 'Replace the pasted URLs' : 'Add URLs'}
          </button>
          {tabId !== undefined && (
            <button type="button" onClick={() => adding.showAdded(() => sources.addLinks(tabId))}>
              Add the page’s links
            </button>
          )}
        </div>
      </div>
    </section>
  );
}

/** The progress of what is being read, and what could not be. */
export function ReadingStatus(): VNode {
  const { sources, adding } = useWorkbench();
  const { jobs, refused } = sources;
  const staysUp = !adding.isOpen.value && jobs.some(({ failures }) => failures.value.length > 0);
  return (
    <>
      {jobs.map((job) => (
        <JobStatus job={job} remedy={(name) => <ReadAsLogButton given={refused.value.get(name)} />} />
      ))}
      {staysUp && (
        <div>
          <LinkButton onClick={adding.close}>Dismiss</LinkButton>
        </div>
      )}
    </>
  );
}

/** `tabId` is the tab that the workbench was opened from. */
export function AddDataDialog({ tabId }: { tabId?: number }): VNode {
  const { adding, live } = useWorkbench();
  const file = live.file.value;
  return (
    <>
      <Dialog title="Add data" isWide onClose={adding.close}>
        <section class="add-part" aria-label="Files">
          <h3>Files</h3>
          <div class="row drop-zone">
            <span class="muted grow" title="Files are read in this browser, and never uploaded.">
              Drop an export from Search Console, Analytics or a crawler, or an access log.
            </span>
            <FileButton label="Choose files" takesSeveral onFiles={adding.addFiles} />
          </div>
        </section>
        <AddPasted tabId={tabId} />
        {file && <AddSitemaps snapshot={file.inUse} />}
        {file && <OwnCopy file={file} />}
        <ReadingStatus />
        <SourceList />
      </Dialog>
      <LogChooserDialog />
    </>
  );
}

export function AddDataButton({ isPrimary }: { isPrimary?: boolean }): VNode {
  return (
    <button type="button" class={isPrimary ? 'primary' : undefined} onClick={useWorkbench().adding.open}>
      Add data
    </button>
  );
}

/** Says above a view's results which sources were not read whole, or are not saved. With `kind`, only those. */
export function SourceNotes({ kind }: { kind?: SourceKind }): VNode | null {
  const { sources, adding } = useWorkbench();
  function noteOf(id: string): string | undefined {
    const info = sources.infos.value.get(id);
    if (!info) return sources.isReading.value ? undefined : 'was not read';
    return sources.saving.value.get(id) === 'no-room' ? 'is not saved' : sourceNote(info);
  }
  const notes = sources.active.value
    .filter((record) => record.kind === (kind ?? record.kind) && noteOf(record.id))
    .map(({ id, name }) => `${quote(name)} ${noteOf(id)}`);
  if (notes.length === 0) return null;
  return (
    <Notice>
      {listSome(notes)}. <LinkButton onClick={adding.open}>See the notes</LinkButton>
    </Notice>
  );
}
