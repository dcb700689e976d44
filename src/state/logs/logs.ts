// What the user can do with the logs among the sources: verify their bots, correct a field, and narrow the days.
import { computed, type ReadonlySignal, signal } from '@preact/signals';
import type { DayRange } from '../../core/import/logs/days';
import type { LogField } from '../../core/import/logs/find-fields';
import { MOST_BOTS } from '../../core/list/query';
import { LOG_HITS } from '../../core/list/weights';
import type { Address } from '../address';
import type { Sources } from '../list/sources';
import { urlsParams } from '../list/table';
import type { WorkspaceModel } from '../list/workspace';

interface Inputs {
  sources: Sources;
  workspace: WorkspaceModel;
  address: Address;
  bots: ReadonlySignal<string[]>;
}

export function createLogs({ sources, workspace, address, bots }: Inputs) {
  const { active, infos } = sources;
  const logs = computed(() => active.value.filter(({ id }) => infos.value.get(id)?.log));
  const logOf = (id: string) => infos.value.get(id)?.log;
  const daysKey = computed(() => JSON.stringify(logs.value.map(({ id }) => logOf(id)!.days)));
  const chosen = signal<{ daysKey: string; range?: DayRange }>();

  return {
    records: logs,
    /** Undefined for all days. It is forgotten when the logs' days change, so that it never hides a new log. */
    range: computed(() => (chosen.value?.daysKey === daysKey.value ? chosen.value.range : undefined)),
    setRange(range: DayRange | undefined): void {
      chosen.value = { daysKey: daysKey.value, range };
    },
    /** Leads to the URLs that the bot fetched and that are blocked for it today, with its hits on each. */
    showBlocked(bot: string): void {
      const shown = bots.value.includes(bot) ? bots.value : [...bots.value.slice(0, MOST_BOTS - 1), bot];
      workspace.change({ bots: shown, weight: LOG_HITS });
      address.go('urls', urlsParams({ bot, state: 'blocked', crawledBy: bot }));
    },
    /** Whether this site's logs are verified as they are added. */
    verifies: computed(() => workspace.settings.value.verifiesBots === true),
    /** Logs that are not verified, and whose files this tab does not have. Their addresses were never saved. */
    toAddAgain: computed(() =>
      logs.value.filter(({ id }) => !logOf(id)!.verification && logOf(id)!.hasAddresses && !sources.hasFile(id)),
    ),
    verify(): Promise<unknown> {
      workspace.change({ verifiesBots: true });
      return Promise.all(logs.value.filter(({ id }) => sources.hasFile(id)).map(({ id }) => sources.readLogAgain(id)));
    },
    stopVerifying: () => workspace.change({ verifiesBots: undefined }),
    /** Reads a log again with a field in another cell, and remembers that for its format on this site. */
    correct(id: string, field: LogField, key: string): Promise<void> {
      const { format } = logOf(id)!.preview!;
      const known = workspace.settings.value.logFields;
      return sources.readLogAgain(id, { ...known, [format]: { ...known?.[format], [field]: key } });
    },
    answerOverlap(key: string, countsOnce: boolean): void {
      workspace.change({ overlapAnswers: { ...workspace.settings.value.overlapAnswers, [key]: countsOnce } });
    },
  };
}
