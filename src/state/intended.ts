// What the user has marked as intended, on all sites.
import { computed } from '@preact/signals';
import { intentOf, isSameMark, type Mark, type Markable } from '../core/issues/intended';
import type { OnChange } from '../platform/changes';
import { createJob } from './job';
import { errorOf, resource, revision, track } from './reactive';

export interface IntendedIo {
  isPrivate: boolean;
  onChange: OnChange;
  listMarks: () => Promise<Mark[]>;
  changeMarks: (origin: string, change: (marks: Mark[]) => Mark[]) => Promise<void>;
}

export type Intended = ReturnType<typeof createIntended>;

const NONE: Mark[] = [];

export function createIntended(io: IntendedIo) {
  const changes = revision(io.onChange, ['marks']);
  const stored = resource(async () => {
    track(changes);
    const found = io.isPrivate ? NONE : await io.listMarks();
    return found.length > 0 ? found : NONE;
  });
  const marks = computed(() => stored.value ?? (stored.failed.value ? NONE : undefined));
  const saving = createJob();
  const replace = (markable: Markable, by: (old?: Mark) => Mark[]): Promise<void> =>
    saving.enqueue(() =>
      io.changeMarks(markable.origin, (before) => {
        const at = before.findIndex((each) => isSameMark(each, markable));
        return at === -1 ? [...before, ...by()] : before.toSpliced(at, 1, ...by(before[at]));
      }),
    );
  return {
    /** False in a private window, which stores nothing. */
    canMark: !io.isPrivate,
    /** Undefined until they are read, so that no view shows an alarm and then takes it back. */
    marks,
    intent: computed(() => intentOf(marks.value ?? NONE)),
    error: computed(() => errorOf(stored)),
    saving,
    /** Marking it again changes the note, if one is given. */
    mark({ origin, fault, lines, urls, label }: Markable, note?: string): Promise<void> {
      const mark = { origin, ...(fault && { fault }), lines, ...(urls && { urls }), label };
      return replace(mark, (old) => [{ ...mark, note: note ?? old?.note ?? '', at: Date.now() }]);
    },
    takeBack: (mark: Markable) => replace(mark, () => []),
  };
}
