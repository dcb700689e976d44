import { defaultKeymap, history, historyKeymap, invertedEffects, isolateHistory } from '@codemirror/commands';
import { type Diagnostic, lintGutter, lintKeymap, setDiagnostics } from '@codemirror/lint';
import { Annotation, type ChangeSpec, EditorState, type Extension, StateEffect, StateField } from '@codemirror/state';
import { EditorView, highlightActiveLineGutter, highlightSpecialChars, keymap, lineNumbers } from '@codemirror/view';
import { commonEnds } from '../../core/compare/common-ends';
import { applyEdits } from '../../core/draft/apply-edits';
import { correctionOf } from '../../core/draft/correction';
import { getOrInsertComputed } from '../../core/get-or-insert';
import { DRAFT_LIMIT_BYTES } from '../../core/input-limits';
import { type FoldedIssue, type LintIssue, unfold } from '../../core/lint';
import {
  byteOfStandIn,
  editableText,
  exactText,
  parseExactText,
  STAND_IN,
  withLayoutOf,
} from '../../core/robots/exact-text';
import type { DraftModel } from '../../state/draft/draft';
import { lockedLines } from './editor-lock';
import { robotsLanguage } from './language';

/** Texts go in and out as `exactText` gives them. */
export type Editor = ReturnType<typeof createEditor>;

interface Setup {
  onEdit: (text: string) => void;
  onTooLarge: () => void;
  lock: Extension;
}

const followed = Annotation.define<true>();

/** The text whose line ends and byte order mark the document takes. Undo brings back the one before. */
const setLayout = StateEffect.define<string>();
const layout = StateField.define<string>({
  create: () => '',
  update: (last, { effects }) => effects.findLast((effect) => effect.is(setLayout))?.value ?? last,
});
const undoableLayout = invertedEffects.of(({ effects, startState }) =>
  effects.some((effect) => effect.is(setLayout)) ? [setLayout.of(startState.field(layout))] : [],
);

const textOf = (state: EditorState): string => withLayoutOf(state.field(layout), state.doc.toString());

const specialCharacters = highlightSpecialChars({
  addSpecialChars: new RegExp(`\\u200d|[\\u00a0\\u200c\\u202a-\\u202c\\u2060\\u2068]|${STAND_IN.source}`),
  render(code, description, placeholder) {
    const isByte = STAND_IN.test(String.fromCharCode(code));
    return Object.assign(document.createElement('span'), {
      className: 'cm-specialChar',
      textContent: isByte ? `‹${byteOfStandIn(code).toString(16).toUpperCase()}›` : placeholder,
      title: isByte ? 'A byte that is not UTF-8. It is kept as it is.' : description,
    });
  },
});

/** Only what differs, so that the cursor and the scroll position stay. */
function changeBetween(old: string, next: string): ChangeSpec {
  const { head, tail } = commonEnds(old, next);
  return { from: head, to: old.length - tail, insert: next.slice(head, next.length - tail) };
}

function createEditor(initial: string, { onEdit, onTooLarge, lock }: Setup) {
  const view = new EditorView({
    doc: editableText(initial),
    extensions: [
      lineNumbers(),
      lintGutter(),
      highlightActiveLineGutter(),
      specialCharacters,
      layout.init(() => initial),
      undoableLayout,
      history(),
      lock,
      robotsLanguage,
      keymap.of([...defaultKeymap, ...historyKeymap, ...lintKeymap]),
      EditorView.contentAttributes.of({ 'aria-label': 'Draft robots.txt', tabindex: '0' }),
      EditorState.changeFilter.of(({ newDoc }) => {
        if (newDoc.length > DRAFT_LIMIT_BYTES) onTooLarge();
        return newDoc.length <= DRAFT_LIMIT_BYTES;
      }),
      EditorView.updateListener.of(({ docChanged, state, startState, transactions }) => {
        const isChanged = docChanged || state.field(layout) !== startState.field(layout);
        if (isChanged && !transactions.some((each) => each.annotation(followed))) onEdit(textOf(state));
      }),
    ],
  });
  let linted: string | undefined;

  /** Replaces the text in one step that can be undone. Only an `edit` is reported as the user's own. */
  function replace(text: string, kind: 'edit' | 'follow'): void {
    if (text === textOf(view.state)) return;
    if (text.length > DRAFT_LIMIT_BYTES) {
      onTooLarge();
      return;
    }
    view.dispatch({
      changes: changeBetween(view.state.doc.toString(), editableText(text)),
      effects: setLayout.of(text),
      filter: kind === 'edit',
      annotations: [isolateHistory.of('full'), ...(kind === 'follow' ? [followed.of(true)] : [])],
    });
  }

  /** Does nothing unless the text is the one that was checked. */
  function applyFix(issue: LintIssue): void {
    if (linted !== textOf(view.state)) return;
    replace(exactText(applyEdits(parseExactText(linted), [correctionOf(issue)])), 'edit');
  }

  function diagnosticOf(issue: LintIssue): Diagnostic {
    const { from, to } = view.state.doc.line(Math.min(issue.line, view.state.doc.lines));
    const { alternative } = issue;
    const fixes = issue.fix === undefined ? [] : alternative ? [issue, alternative] : [issue];
    const actions = fixes.map((each) => ({ name: alternative ? each.fix! : 'Fix', apply: () => applyFix(each) }));
    return { from, to, severity: issue.level === 'note' ? 'info' : issue.level, message: issue.message, actions };
  }

  return {
    replace,
    showLine(line: number): void {
      const { from } = view.state.doc.line(Math.min(line, view.state.doc.lines));
      view.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { y: 'center' }) });
      view.focus();
    },
    /** Marks the issues in the margin, if they are for the text that the editor still holds. */
    showIssues(text: string, lintIssues: readonly FoldedIssue[]): void {
      if (text !== textOf(view.state)) return;
      linted = text;
      view.dispatch(
        setDiagnostics(
          view.state,
          unfold(lintIssues)
            .filter(({ line }) => line > 0)
            .map(diagnosticOf),
        ),
      );
    },
    applyFix,
    /** Shows it in an element, or takes it off the page. */
    showIn: (parent: HTMLElement | null): void => (parent ? parent.append(view.dom) : view.dom.remove()),
  };
}

const editors = new WeakMap<DraftModel, Editor>();

/** It lasts as long as the draft, so that its undo history outlives a visit to another view. */
export function editorOf(draft: DraftModel): Editor {
  return getOrInsertComputed(editors, draft, () => {
    const editor = createEditor(draft.text.peek(), {
      onEdit: draft.edit,
      onTooLarge: draft.refuseTooLarge,
      lock: lockedLines(() => editableText(draft.locked.peek()), draft.refuseLocked),
    });
    draft.text.subscribe((text) => editor.replace(text, 'follow'));
    return editor;
  });
}
