import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { SiteFile } from '../core/crawl/site-file';
import type { Snapshot } from '../core/crawl/snapshot';
import { describeGate } from '../core/crawl/verdict-wording';
import { formatAge } from '../core/text/format';
import { keepPasted, readWithLogin } from '../platform/own-copy';
import { forgetOwnCopy } from '../platform/store/own-copies';
import { JobStatus, useJob } from './job';
import { Notice } from './status';
import { useTicks } from './use-ticks';
import './withheld-file.css';

/** The database brings its migrations along, which would slow the popup's first paint. */
const drafts = () => import('../platform/store/drafts');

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

const focus = (field: HTMLElement | null): void => field?.focus();

interface Props {
  file: SiteFile;
  /** What the view makes of the copy. */
  children?: ComponentChildren;
}

/** Says that we were not shown a site's file, and offers the two ways to it. Nothing where we were. */
export function WithheldFile({ file: { snapshot, ownCopy: copy }, children }: Props): VNode | null {
  const { origin } = snapshot;
  const job = useJob();
  const [pasted, setPasted] = useState<string>();
  const [asksAboutDraft, setAsksAboutDraft] = useState(false);
  const gate = describeGate(snapshot);
  if (!gate) return null;
  const read = (): Promise<void> => job.start(({ step }) => readWithLogin(origin, step('Reading').signal));
  function keep(event: Event): void {
    event.preventDefault();
    void job.start(() => keepPasted(origin, pasted!).then(() => setPasted(undefined)));
  }
  const forget = (): Promise<void> =>
    job.start(async () => {
      await forgetOwnCopy(origin);
      setAsksAboutDraft((await (await drafts()).readDraft(origin)) !== undefined);
    });
  const deleteItsDraft = (): Promise<void> =>
    job.start(async () => {
      await (await drafts()).deleteDraft(origin);
      setAsksAboutDraft(false);
    });
  return (
    <section class="stack withheld" aria-label="The file that we were not shown">
      {copy ? (
        <div>
          <OwnCopyLabel copy={copy} />
          {children}
        </div>
      ) : (
        <p>{gate}</p>
      )}
      {pasted === undefined ? (
        <div class="row">
          <button type="button" disabled={job.isRunning.value} onClick={read}>
            Read it with my login
          </button>
          <button type="button" onClick={() => setPasted('')}>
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
