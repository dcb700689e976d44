import type { VNode } from 'preact';
import { botLabel } from '../../../core/bots/lookup';
import type { DraftTools } from '../../../state/draft/tools';
import { useSite } from '../../model';

const FIELDS = [
  ['block', 'URLs to block', '/shoes?size=42\n/hats?colour=red&size=m'],
  ['allow', 'URLs to keep', '/shoes\n/hats?colour=red'],
] as const;

export function ExamplesTool({ write }: Pick<DraftTools, 'write'>): VNode {
  const {
    origin,
    compute,
    workspace,
    bot: { value: bot },
    marked: { value: marked },
  } = useSite();
  const writeRules = (): Promise<void> =>
    write('Written, and every example holds. The comparison shows what else the rules cover.', (draft, control) =>
      compute.rulesFromExamples(draft, bot.name, origin, marked, control),
    );
  return (
    <>
      <p class="muted">
        Paste URLs or paths, or mark them under URLs. The more you give to keep, the closer the rules fit.
      </p>
      <div class="examples">
        {FIELDS.map(([side, label, placeholder]) => (
          <label key={side}>
            {label}
            <textarea
              rows={4}
              wrap="off"
              spellcheck={false}
              placeholder={placeholder}
              value={marked[side]}
              onInput={(event) => workspace.change({ marked: { ...marked, [side]: event.currentTarget.value } })}
            />
          </label>
        ))}
      </div>
      <div class="row">
        <button type="button" disabled={!(marked.block + marked.allow).trim()} onClick={writeRules}>
          Write the rules for {botLabel(bot)}
        </button>
      </div>
    </>
  );
}
