import type { ReadonlySignal } from '@preact/signals';
import type { WorkbenchCalls } from '../../compute/workbench-calls';
import type { Bot } from '../../core/bots/bot';
import type { Versions } from '../../core/compare/versions';
import { UNATTENDED } from '../../core/task';
import type { DraftModel } from './draft';

interface Inputs {
  origin: string;
  bot: ReadonlySignal<Bot>;
  draft: DraftModel;
}

export function createTicket({ origin, bot, draft }: Inputs, compute: WorkbenchCalls) {
  return {
    /** Gives the Markdown for a developer. The draft then waits for its deploy, unless it was edited meanwhile. */
    async write(versions: Versions, isNextJs: boolean): Promise<string> {
      const text = draft.text.value;
      const request = { ...versions, bot: bot.value.name, listedOn: [origin] };
      const written = await compute.ticket(request, isNextJs, UNATTENDED);
      if (draft.text.value === text) draft.handOver();
      return written;
    },
  };
}
