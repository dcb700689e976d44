import type { VNode } from 'preact';
import { type Mark, type Markable, NOTE_LIMIT } from '../core/issues/intended';
import { hostOf } from '../core/urls/web-url';
import type { Intended } from '../state/intended';
import { JobStatus } from './job';
import { Code } from './site-text';
import { Notice } from './status';
import { Tag } from './tag';
import { useSavedField } from './use-saved-field';

export function IntendedButton({ intended, markable }: { intended: Intended; markable: () => Markable }): VNode | null {
  if (!intended.canMark) return null;
  return (
    <button
      type="button"
      class="link"
      title="Raise no alarm about this on this site, until the rule changes"
      onClick={() => intended.mark(markable())}
    >
      Mark as intended
    </button>
  );
}

function MarkRow({ intended, mark, site }: { intended: Intended; mark: Mark; site?: string }): VNode {
  const { label, fault, lines, note, lapsedAt } = mark;
  const noteField = useSavedField(note, (text) => intended.mark(mark, text));
  return (
    <li class="stack">
      <div>
        {fault || lines.length > 1 ? label : <Code text={label} limit={120} />}{' '}
        {mark.origin !== site && <small class="muted">{hostOf(mark.origin)} </small>}
        {lapsedAt !== undefined && <Tag>Lapsed: the line has changed</Tag>}
      </div>
      <div class="row">
        <input
          type="text"
          class="grow"
          aria-label={`Note on ${label}`}
          placeholder="Why (optional)"
          maxLength={NOTE_LIMIT}
          disabled={lapsedAt !== undefined}
          {...noteField}
        />
        <button type="button" onClick={() => intended.takeBack(mark)}>
          {lapsedAt === undefined ? 'Take back' : 'Remove'}
        </button>
      </div>
    </li>
  );
}

interface ListProps {
  intended: Intended;
  isOpen?: boolean;
  site?: string;
  otherHosts?: ReadonlyMap<string, unknown>;
}

/** A site's marks, where they can be given a note or taken back. */
export function IntendedList({ intended, isOpen, site, otherHosts }: ListProps): VNode {
  const marks = (intended.marks.value ?? []).filter(({ origin }) => origin === site || otherHosts?.has(origin));
  const error = intended.error.value;
  return (
    <>
      {error && <Notice tone="bad">What you marked as intended could not be read: {error}</Notice>}
      <JobStatus job={intended.saving} />
      {marks.length > 0 && (
        <details open={isOpen}>
          <summary>Marked as intended ({marks.length})</summary>
          <ul class="list">
            {marks.map((mark) => (
              <MarkRow
                site={site}
                key={`${mark.origin} ${mark.fault} ${mark.lines[0] ?? mark.label}`}
                intended={intended}
                mark={mark}
              />
            ))}
          </ul>
        </details>
      )}
    </>
  );
}
