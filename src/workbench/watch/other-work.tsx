import type { VNode } from 'preact';
import type { Draft } from '../../core/draft/handover/draft';
import { count } from '../../core/text/format';
import { workbenchUrl } from '../../platform/own-urls';
import { errorOf } from '../../state/reactive';
import { ConfirmButton } from '../../ui/confirm-button';
import { ErrorNotice } from '../../ui/errors';
import { describeStage } from '../draft/draft-stage';
import { formatTime } from '../format-time';
import { useWorkbench } from '../model';

const detailOf = (draft: Draft): string => describeStage(draft) ?? `Draft saved ${formatTime(draft.savedAt)}`;

/** Drafts, and the key URLs of sites that are not watched, which the board has no row for. */
export function OtherWork({ watched }: { watched: ReadonlySet<string> }): VNode | null {
  const { otherWork, deleteDraft, deleteKeyUrls } = useWorkbench().board;
  const { drafts = [], keyUrls = [] } = otherWork.value ?? {};
  const unwatched = keyUrls.filter(({ origin, urls }) => !watched.has(origin) && urls.length > 0);
  const item = (origin: string, view: string, detail: string, remove: () => Promise<void>): VNode => (
    <li key={view + origin} class="row">
      <a href={workbenchUrl({ origin }, view)}>{origin}</a>
      <span class="muted grow">{detail}</span>
      <ConfirmButton
        label="Delete"
        confirmation={view === 'draft' ? 'Delete this draft?' : 'Delete these key URLs?'}
        onConfirm={remove}
      />
    </li>
  );
  return (
    <>
      {drafts.length > 0 && (
        <section class="card">
          <h2>Drafts</h2>
          <ul class="list">
            {drafts.map((draft) => item(draft.origin, 'draft', detailOf(draft), () => deleteDraft(draft.origin)))}
          </ul>
        </section>
      )}
      {unwatched.length > 0 && (
        <section class="card">
          <h2>Key URLs of sites that are not watched</h2>
          <ul class="list">
            {unwatched.map(({ origin, urls }) =>
              item(origin, 'changes', count(urls.length, 'key URL'), () => deleteKeyUrls(origin)),
            )}
          </ul>
        </section>
      )}
      <ErrorNotice error={errorOf(otherWork)} />
    </>
  );
}
