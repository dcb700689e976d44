import { defaultKeymap, history, historyKeymap, invertedEffects, isolateHistory } from '@codemirror/commands';
import { type Diagnostic, lintGutter, lintKeymap, setDiagnostics } from '@codemirror/lint';
import { Annotation, type ChangeSpec, EditorState, type Line, StateEffect, StateField } from '@codemirror/state';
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

function createEditor(draft: DraftModel) {
  /** What the editor holds. It is written out once for each change, since that copies the whole text. */
  let held = draft.text.peek();
  let linted: string | undefined;
  const view = new EditorView({
    doc: editableText(held),
    extensions: [
      lineNumbers(),
      lintGutter(),
      highlightActiveLineGutter(),
      specialCharacters,
      layout.init(() => held),
      undoableLayout,
      history(),
      lockedLines(() => editableText(draft.locked.peek()), draft.refuseLocked),
      robotsLanguage,
      keymap.of([...defaultKeymap, ...historyKeymap, ...lintKeymap]),
      EditorView.contentAttributes.of({ 'aria-label': 'Draft robots.txt', tabindex: '0' }),
      EditorState.changeFilter.of(({ newDoc }) => {
        if (newDoc.length > DRAFT_LIMIT_BYTES) draft.refuseTooLarge();
        return newDoc.length <= DRAFT_LIMIT_BYTES;
      }),
      EditorView.updateListener.of(({ docChanged, state, startState, transactions }) => {
        if (!docChanged && state.field(layout) === startState.field(layout)) return;
        held = withLayoutOf(state.field(layout), state.doc.toString());
        if (!transactions.some((each) => each.annotation(followed))) draft.edit(held);
      }),
    ],
  });
  const lineAt = (line: number): Line => view.state.doc.line(Math.min(line, view.state.doc.lines));

  /** Replaces the text in one step that can be undone. Only an `edit` is reported as the user's own. */
  function replace(text: string, kind: 'edit' | 'follow'): void {
    if (text === held) return;
    if (text.length > DRAFT_LIMIT_BYTES) {
      draft.refuseTooLarge();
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
    if (linted !== held) return;
    replace(exactText(applyEdits(parseExactText(linted), [correctionOf(issue)])), 'edit');
  }

  function diagnosticOf(issue: LintIssue): Diagnostic {
    const { from, to } = lineAt(issue.line);
    const { alternative } = issue;
    const fixes = issue.fix === undefined ? [] : alternative ? [issue, alternative] : [issue];
    const actions = fixes.map((each) => ({ name: alternative ? each.fix! : 'Fix', apply: () => applyFix(each) }));
    return { from, to, severity: issue.level === 'note' ? 'info' : issue.level, message: issue.message, actions };
  }

  draft.text.subscribe((text) => replace(text, 'follow'));

  return {
    showLine(line: number): void {
      const { from } = lineAt(line);
      view.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { y: 'center' }) });
      view.focus();
    },
    /** Marks the issues in the margin, if they are for the text that the editor still holds. */
    showIssues(text: string, lintIssues: readonly FoldedIssue[]): void {
      if (text !== held) return;
      linted = text;
      const onLines = unfold(lintIssues).filter(({ line }) => line > 0);
      view.dispatch(setDiagnostics(view.state, onLines.map(diagnosticOf)));
    },
    applyFix,
    /** Shows it in an element, or takes it off the page. */
    showIn: (parent: HTMLElement | null): void => (parent ? parent.append(view.dom) : view.dom.remove()),
  };
}

const editors = new WeakMap<DraftModel, Editor>();

/** It lasts as long as the draft, so that its undo history outlives a visit to another view. */
export function editorOf(draft: DraftModel): Editor {
  return getOrInsertComputed(editors, draft, () => createEditor(draft));
}
