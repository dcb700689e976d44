import { type ComponentChildren, createContext, type VNode } from 'preact';
import { useContext, useState } from 'preact/hooks';
import { loginMayHelp, rulesAreKnown } from '../core/crawl/file-status';
import type { SiteFile } from '../core/crawl/site-file';
import type { Snapshot } from '../core/crawl/snapshot';
import { describeGate } from '../core/crawl/verdict-wording';
import { formatAge } from '../core/text/format';
import type { OwnCopies } from '../state/own-copies';
import { focus } from './focus';
import { JobStatus, useJob } from './job';
import { Notice } from './status';
import { useTicks } from './use-ticks';
import './own-copy.css';

/** The popup and the workbench each provide their model's. */
export const OwnCopiesContext = createContext<OwnCopies | undefined>(undefined);

/** Goes above anything that is worked out from the user's copy. */
export function OwnCopyLabel({ copy: { suppliedBy, fetchedAt } }: { copy: Snapshot }): VNode {
  useTicks(5000);
  return (
    <p class="own-copy-label muted">
      <strong>The file as you see it</strong>, {suppliedBy === 'login' ? 'read with your login' : 'pasted'}{' '}
      {formatAge(Date.now() - fetchedAt)}
    </p>
  );
}

interface Props {
  file: SiteFile;
  /** Set where the view itself says why we have no file. */
  isExplained?: boolean;
  /** Leaves out the offer where the site says that it has no file. */
  isOnlyIfNeeded?: boolean;
  /** What the view makes of the copy. */
  children?: ComponentChildren;
}

/** Offers the two ways to a file that we did not get. A gate may answer with anything, a 404 or a 503 too. */
export function OwnCopy({ file, isExplained, isOnlyIfNeeded, children }: Props): VNode | null {
  const { snapshot, status, ownCopy: copy } = file;
  const { origin } = snapshot;
  const ownCopies = useContext(OwnCopiesContext)!;
  const job = useJob();
  const [pasted, setPasted] = useState<string>();
  const [asksAboutDraft, setAsksAboutDraft] = useState(false);
  if (status === 'file') return null;
  const read = (): Promise<void> => job.start(({ step }) => ownCopies.readWithLogin(origin, step('Reading').signal));
  function keep(event: Event): void {
    event.preventDefault();
    void job.start(() => ownCopies.keepPasted(origin, pasted!).then(() => setPasted(undefined)));
  }
  const forget = (): Promise<void> => job.start(() => ownCopies.forget(origin).then(setAsksAboutDraft));
  const deleteItsDraft = (): Promise<void> =>
    job.start(async () => {
      await ownCopies.deleteDraft(origin);
      setAsksAboutDraft(false);
    });
  // Most sites that say they have no file really have none, so there the offer is a quiet one.
  const isQuiet = !copy && pasted === undefined && rulesAreKnown(snapshot);
  if (isQuiet && isOnlyIfNeeded && !asksAboutDraft) return null;
  const whyNoFile = describeGate(snapshot) ?? 'We got no robots.txt from this site.';
  const look = isQuiet ? 'link' : undefined;
  return (
    <section class={isQuiet ? 'stack' : 'stack own-copy'} aria-label="Your own copy of robots.txt">
      {copy && (
        <div>
          <OwnCopyLabel copy={copy} />
          {children}
        </div>
      )}
      {!copy && !isQuiet && <p>{isExplained ? 'Can you get this robots.txt?' : whyNoFile}</p>}
      {pasted === undefined ? (
        <div class="row">
          {isQuiet && <span class="muted">Is robots.txt hidden?</span>}
          {loginMayHelp(snapshot) && (
            <button type="button" class={look} disabled={job.isRunning.value} onClick={read}>
              Read it with my login
            </button>
          )}
          <button type="button" class={look} onClick={() => setPasted('')}>
            Paste the file
          </button>
          {copy && (
            <button type="button" class="quiet" onClick={forget}>
              Forget it
            </button>
          )}
        </div>
      ) : (
        <form class="stack" onSubmit={keep}>
          <textarea
            ref={focus}
            aria-label="The text of robots.txt"
            rows={4}
            spellcheck={false}
            value={pasted}
            onInput={(event) => setPasted(event.currentTarget.value)}
          />
          <div class="row">
            <button type="submit" class="primary" disabled={!pasted.trim()}>
              Use this file
            </button>
            <button type="button" onClick={() => setPasted(undefined)}>
              Cancel
            </button>
          </div>
        </form>
      )}
      {asksAboutDraft && !copy && (
        <Notice>
          Your copy is forgotten, but this site’s draft is still on disk, with whatever it took from the file.
          <div class="row">
            <button type="button" onClick={deleteItsDraft}>
              Delete the draft too
            </button>
            <button type="button" onClick={() => setAsksAboutDraft(false)}>
              Keep the draft
            </button>
          </div>
        </Notice>
      )}
      <JobStatus job={job} />
    </section>
  );
}
