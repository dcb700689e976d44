import type { VNode } from 'preact';
import { botLabel } from '../core/bots/lookup';
import { BotPicker } from '../ui/bot-picker';
import { useWorkbench } from './model';

/** Chooses the bot that all of a site's views are about. */
export function WorkbenchBot(): VNode {
  const { settings, workspace, bots, bot } = useWorkbench();
  return (
    <BotPicker
      label={botLabel(bot.value)}
      current={bot.value.name}
      ownTokens={settings.current.value.ownTokens}
      onChoose={(name) => workspace.change({ bots: [...new Set([name, ...bots.value.slice(1)])] })}
    />
  );
}
