import { type ChangeSpec, EditorState, type Extension, type Transaction } from '@codemirror/state';
import { Decoration, EditorView } from '@codemirror/view';
import { startsWithLines, withoutLocked } from '../../core/draft/locked-lines';

const shaded = Decoration.line({ class: 'cm-locked' });

/** What is left of a change that reaches below the locked lines, as pasting over everything does. */
function changesBelow({ changes, startState }: Transaction, locked: string): ChangeSpec[] {
  const rest = startState.sliceDoc(locked.length);
  const start = startState.doc.length - rest.trimStart().length;
  const kept: ChangeSpec[] = [];
  changes.iterChanges((from, to, _fromAfter, _toAfter, inserted) => {
    if (to <= start && from < start && to < startState.doc.length) return;
    const own = withoutLocked(inserted.toString(), locked);
    const needsGap = !rest && own;
    kept.push({ from: Math.max(from, start), to: Math.max(to, start), insert: needsGap ? `\n\n${own}` : own });
  });
  return kept;
}

/** Shades the lines that a CDN adds, and keeps typing out of them. `lockedText` is as the editor holds it. */
export function lockedLines(lockedText: () => string, onRefused: () => void): Extension {
  return [
    EditorState.transactionFilter.of((transaction) => {
      const locked = transaction.docChanged ? lockedText() : '';
      if (!locked || startsWithLines(transaction.newDoc.toString(), locked)) return transaction;
      const changes = changesBelow(transaction, locked);
      if (changes.length === 0) onRefused();
      const moved = transaction.startState.changes(changes);
      const end = moved.mapPos(transaction.startState.selection.main.to, 1);
      return { changes: moved, selection: changes.length > 0 ? { anchor: end } : undefined };
    }),
    EditorView.decorations.compute(['doc'], ({ doc }) => {
      const locked = lockedText();
      const last = locked ? doc.lineAt(Math.min(locked.length, doc.length)).number : 0;
      return Decoration.set(Array.from({ length: last }, (_, at) => shaded.range(doc.line(at + 1).from)));
    }),
  ];
}
