import type { VNode } from 'preact';
import { count } from '../../core/text/format';
import { siteName } from '../../core/watch/pasted-sites';
import { workbenchUrl } from '../../platform/own-urls';
import { errorOf } from '../../state/reactive';
import { ConfirmButton } from '../../ui/confirm-button';
import { ErrorNotice } from '../../ui/errors';
import { Fold, Folds } from '../../ui/fold';
import { describeStage } from '../draft/draft-stage';
import { formatTime } from '../format-time';
import { useWorkbench } from '../model';

interface Props {
  title: string;
  items: { origin: string; detail: string }[];
  /** Where each one opens. */
  place: string;
  confirmation: string;
  onDelete: (origin: string) => void;
}

function WorkFold({ title, items, place, confirmation, onDelete }: Props): VNode | null {
  if (items.length === 0) return null;
  return (
    <Fold title={title} note={count(items.length, 'site')}>
      <ul class="list">
        {items.map(({ origin, detail }) => (
          <li key={origin} class="row">
            <a href={workbenchUrl({ origin }, place)}>{siteName(origin)}</a> <span class="muted grow">{detail}</span>
            <ConfirmButton label="Delete" confirmation={confirmation} onConfirm={() => onDelete(origin)} />
          </li>
        ))}
      </ul>
    </Fold>
  );
}

/** Drafts, and the key URLs of sites that are not watched, which the board has no row for. */
export function OtherWork({ watched }: { watched: ReadonlySet<string> }): VNode {
  const { otherWork, deleteDraft, deleteKeyUrls } = useWorkbench().board;
  const { drafts = [], keyUrls = [] } = otherWork.value ?? {};
  const unwatched = keyUrls.filter(({ origin, urls }) => !watched.has(origin) && urls.length > 0);
  return (
    <>
      {drafts.length + unwatched.length > 0 && (
        <Folds>
          <WorkFold
            title="Drafts"
            items={drafts.map((draft) => ({
              origin: draft.origin,
              detail: describeStage(draft) ?? `Draft saved ${formatTime(draft.savedAt)}`,
            }))}
            place="draft"
            confirmation="Delete this draft?"
            onDelete={deleteDraft}
          />
          <WorkFold
            title="Key URLs of sites that are not watched"
            items={unwatched.map(({ origin, urls }) => ({ origin, detail: count(urls.length, 'key URL') }))}
            place="changes?keys=open"
            confirmation="Delete these key URLs?"
            onDelete={deleteKeyUrls}
          />
        </Folds>
      )}
      <ErrorNotice error={errorOf(otherWork)} />
    </>
  );
}
