import type { VNode } from 'preact';
import type { Bot } from '../core/bots/bot';
import { botLabel } from '../core/bots/lookup';
import { BotPicker } from '../ui/bot-picker';
import { useWorkbench } from './model';

/** Chooses the bot that all of a site's views are about. A filter on another bot would hide the choice, so it goes. */
export function useBotChoice(): (name: string) => void {
  const { workspace, bots, table } = useWorkbench();
  return (name) => {
    if (table.query.value.bot) table.setQuery({ ...table.query.value, bot: undefined });
    workspace.change({ bots: [...new Set([name, ...bots.value.slice(1)])] });
  };
}

/** `shown` is the bot of the verdict beside it, where a filter may have made that another. */
export function WorkbenchBot({ shown }: { shown?: Bot }): VNode {
  const { settings, bot } = useWorkbench();
  const current = shown ?? bot.value;
  return (
    <BotPicker
      label={botLabel(current)}
      current={current.name}
      ownTokens={settings.current.value.ownTokens}
      onChoose={useBotChoice()}
    />
  );
}
