import { autocompletion, type CompletionContext, type CompletionResult } from '@codemirror/autocomplete';
import { type Extension, RangeSetBuilder } from '@codemirror/state';
import { Decoration, type DecorationSet, EditorView } from '@codemirror/view';
import { PURPOSES } from '../../core/bots/bot';
import { KNOWN_TOKENS, knownBot } from '../../core/bots/lookup';
import { parseRobotsText } from '../../core/robots/parse';
import { lineTokens } from '../../core/robots/source-lines';
import { FIELD_NAMES } from '../../core/robots/write-lines';

/** A line means the same wherever it stands, so only those in sight are parsed. */
function colourVisibleLines({ state: { doc }, viewport }: EditorView): DecorationSet {
  const marks = new RangeSetBuilder<Decoration>();
  for (let number = doc.lineAt(viewport.from).number; number <= doc.lineAt(viewport.to).number; number++) {
    let { from, text } = doc.line(number);
    for (const token of lineTokens(parseRobotsText(text), 1)) {
      marks.add(from, from + token.text.length, Decoration.mark({ class: `token-${token.kind}` }));
      from += token.text.length;
    }
  }
  return marks.finish();
}

const FIELDS = Object.entries(FIELD_NAMES).map(([field, name]) => ({ field, label: `${name}: ` }));

const TOKENS = KNOWN_TOKENS.map((label, at) => {
  const bot = knownBot(label);
  // Among equal matches, the table's order puts the best-known bots first.
  return {
    label,
    sortText: String(at).padStart(3, '0'),
    detail: bot?.operator ? `${bot.operator} · ${PURPOSES[bot.purpose]}` : undefined,
  };
});

function complete({ state, pos, explicit }: CompletionContext): CompletionResult | null {
  const line = state.doc.lineAt(pos);
  const typed = line.text.slice(0, pos - line.from);
  const [record] = parseRobotsText(typed).records;
  if (record?.field === 'user-agent' && !typed.includes('#')) {
    const from = pos - typed.slice(typed.indexOf(':') + 1).trimStart().length;
    return record.hasColon ? { from, options: TOKENS } : null;
  }
  const word = /^\s*([\w-]*)$/.exec(typed)?.[1];
  return word || (word === '' && explicit) ? { from: pos - word.length, options: FIELDS } : null;
}

export const robotsLanguage: Extension = [
  EditorView.decorations.of(colourVisibleLines),
  autocompletion({
    override: [complete],
    icons: false,
    activateOnCompletion: (option) => 'field' in option && option.field === 'user-agent',
  }),
];
