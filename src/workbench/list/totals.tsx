import type { VNode } from 'preact';
import { botLabel, botNamed } from '../../core/bots/lookup';
import { describeTotals } from '../../core/list/summary';
import { NO_WEIGHT } from '../../core/list/weights';
import { count, formatNumber } from '../../core/text/format';
import { revealHidden, shorten } from '../../core/text/site-text';
import type { Judged } from '../../state/list/list';
import { BotPicker } from '../../ui/bot-picker';
import { Chip } from '../../ui/chip';
import { Code } from '../../ui/site-text';
import { Notice } from '../../ui/status';
import { useWorkbench } from '../model';

export const MOST_BOTS = 4;

export function Totals({ judged: { summaries, info } }: { judged: Judged }): VNode {
  const {
    workspace,
    settings,
    bots: { value: bots },
  } = useWorkbench();
  const { ownTokens } = settings.current.value;
  const setBots = (next: string[]): void => workspace.change({ bots: next });
  const { weight, weightOptions } = info;
  return (
    <>
      <div class="row totals">
        <div class="grow" role="status">
          {summaries.map((summary, at) => {
            const label = botLabel(botNamed(summary.bot));
            const { headline, rest } = describeTotals(summary, weight?.unit);
            return (
              <p key={summary.bot}>
                <strong>{headline}</strong>
                {rest && ` · ${rest}`} for{' '}
                {at > 0 ? (
                  <Chip
                    text={label}
                    onRemove={() => setBots(bots.filter((bot, index) => index === 0 || bot !== summary.bot))}
                  />
                ) : (
                  label
                )}
                {summary.uncertain > 0 && (
                  <span class="muted"> ({formatNumber(summary.uncertain)} of these uncertain)</span>
                )}
              </p>
            );
          })}
        </div>
        <div class="row at-end">
          {weightOptions.length > 0 && (
            <label class="row">
              Weigh by
              <select
                name="weight"
                value={weight?.key ?? NO_WEIGHT}
                onChange={(event) => workspace.change({ weight: event.currentTarget.value })}
              >
                {weightOptions.map(({ key, label }) => (
                  <option value={key}>{revealHidden(shorten(label, 50))}</option>
                ))}
                <option value={NO_WEIGHT}>Number of URLs</option>
              </select>
            </label>
          )}
          {bots.length < MOST_BOTS && (
            <BotPicker
              label="Add a bot"
              ownTokens={ownTokens}
              onChoose={(name) => setBots([...new Set([...bots, name])])}
            />
          )}
        </div>
      </div>
      {weight?.unread?.example && (
        <Notice>
          {count(weight.unread.count, 'cell')} of <Code text={weight.label} limit={60} /> could not be read as a number
          and counted as 0, such as <Code text={weight.unread.example} limit={60} />.
        </Notice>
      )}
      {weight?.assumed && (
        <Notice>
          In <Code text={weight.label} limit={60} />, <Code text={weight.assumed.text} /> was read as{' '}
          {weight.assumed.value}. If that mark starts decimals, save the file as .xlsx, which leaves no doubt.
        </Notice>
      )}
    </>
  );
}
