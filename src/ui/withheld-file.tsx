import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Snapshot } from '../core/crawl/snapshot';
import { describeGate } from '../core/report/withheld';
import { formatAge } from '../core/text/format';
import { keepPasted, readWithLogin } from '../platform/own-copy';
import { deleteDraft, readDraft } from '../platform/store/drafts';
import { forgetOwnCopy, type OwnCopy } from '../platform/store/own-copies';
import { Notice } from './status';
import { useJob } from './use-job';
import './withheld-file.css';

/** Goes above anything that is worked out from the user's copy. */
export function OwnCopyLabel({ copy: { source, snapshot } }: { copy: OwnCopy }): VNode {
  return (
    <p class="own-copy-label muted">
      <strong>The file as you see it</strong>, {source === 'login' ? 'read with your login' : 'pasted'}{' '}
      {formatAge(Date.now() - snapshot.fetchedAt)}
    </p>
  );
}

const focus = (field: HTMLElement | null): void => field?.focus();

interface Props {
  /** The crawler's snapshot. */
  snapshot: Snapshot;
  copy: OwnCopy | undefined;
  /** What the view makes of the copy. */
  children?: ComponentChildren;
}

/** Says that we were not shown a site's file, and offers the two ways to it. Nothing where we were. */
export function WithheldFile({ snapshot, copy, children }: Props): VNode | null {
  const { origin } = snapshot;
  const job = useJob();
  const [pasted, setPasted] = useState<string>();
  const [asksAboutDraft, setAsksAboutDraft] = useState(false);
  const gate = describeGate(snapshot);
  if (!gate) return null;
  const read = (): void =>
    job.start(({ step }) => {
      step('Reading');
      return readWithLogin(origin);
    });
  function keep(event: Event): void {
    event.preventDefault();
    job.start(() => keepPasted(origin, pasted!).then(() => setPasted(undefined)));
  }
  const forget = (): void =>
    job.start(async () => {
      await forgetOwnCopy(origin);
      setAsksAboutDraft((await readDraft(origin)) !== undefined);
    });
  const deleteItsDraft = (): void => job.start(() => deleteDraft(origin).then(() => setAsksAboutDraft(false)));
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
          <button type="button" disabled={job.isRunning} onClick={read}>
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
      {job.status}
    </section>
  );
}
