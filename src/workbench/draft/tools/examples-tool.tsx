import type { VNode } from 'preact';
import { botLabel } from '../../../core/bots/lookup';
import type { Outcome } from '../../../core/crawl/snapshot';
import { type ExamplesPlan, isTicked, type ParameterChoice, withTick } from '../../../core/draft/examples-plan';
import type { ParameterRole } from '../../../core/draft/parameters';
import { describeImpact } from '../../../core/explain/rule-impact';
import type { DraftTools } from '../../../state/draft/tools';
import { Code } from '../../../ui/site-text';
import { useAsync } from '../../../ui/use-async';
import { useSite } from '../../model';
import { useSettled } from '../../use-settled';

const FIELDS = [
  ['block', 'URLs to block', '/shoes?size=42\n/hats?colour=red&size=m'],
  ['allow', 'URLs to keep', '/shoes\n/hats?colour=red'],
] as const;

const ROLES: Record<ParameterRole, string> = {
  copies: 'makes copies of a page',
  pages: 'leads to more content',
  names: 'says which page it is',
};

function Choices({ plan, choices }: { plan: ExamplesPlan } & Pick<DraftTools, 'choices'>): VNode {
  const unit = useSite().list.info.value?.weight?.unit;
  const { ticks, alsoFor } = choices.value;
  function noteOn({ state, role, listed }: ParameterChoice): string {
    const what = state === 'blocked-already' ? 'blocked already' : role && ROLES[role];
    return [what, listed && `also in your list: ${describeImpact(listed, unit)}`].filter(Boolean).join('; ');
  }
  function tick(name: string, isOn: boolean): void {
    choices.value = { alsoFor, ticks: withTick(plan, ticks, name, isOn) };
  }
  function include(bot: string, isOn: boolean): void {
    choices.value = { ticks, alsoFor: isOn ? [...alsoFor, bot] : alsoFor.filter((each) => each !== bot) };
  }
  return (
    <>
      {plan.parameters.length > 0 && (
        <fieldset>
          <legend>Parameters to block</legend>
          {plan.parameters.map((parameter) => (
            <label key={parameter.name} class="row">
              <input
                type="checkbox"
                disabled={parameter.state === 'blocked-already'}
                checked={isTicked(parameter, ticks)}
                onChange={(event) => tick(parameter.name, event.currentTarget.checked)}
              />
              <Code text={parameter.name} limit={40} /> <small class="muted">{noteOn(parameter)}</small>
            </label>
          ))}
        </fieldset>
      )}
      {plan.otherGroups.length > 0 && (
        <fieldset>
          <legend>Other search bots follow other groups. Write the rules there too:</legend>
          {plan.otherGroups.map(({ token, bot }) => (
            <label key={token} class="row">
              <input
                type="checkbox"
                checked={alsoFor.includes(bot)}
                onChange={(event) => include(bot, event.currentTarget.checked)}
              />
              {token === bot ? bot : `${token}, which ${bot} follows`}
            </label>
          ))}
        </fieldset>
      )}
    </>
  );
}

export function ExamplesTool({ tools, draft }: { tools: DraftTools; draft: Outcome }): VNode {
  const site = useSite();
  const { workspace, list } = site;
  const bot = site.bot.value;
  const marked = site.marked.value;
  const { choices } = tools;
  const settledDraft = useSettled(draft);
  const settledMarks = useSettled(marked);
  // A half-typed example fails here. Its error is shown only once the user asks for the rules.
  const { latest: plan } = useAsync(
    (control) => tools.planExamples(settledDraft, settledMarks, control),
    [settledDraft, settledMarks, bot.name, choices.value, list.info.value],
  );
  const writeRules = (): Promise<void> =>
    tools.writeExamples(
      'Written: every example is now blocked or kept as you asked. The comparison shows what else the rules cover.',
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
      {plan && <Choices plan={plan} choices={choices} />}
      <div class="row">
        <button type="button" disabled={!(marked.block + marked.allow).trim()} onClick={writeRules}>
          Write the rules for {botLabel(bot)}
        </button>
      </div>
    </>
  );
}
