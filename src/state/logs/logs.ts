// What Logs shows of the logs among the sources, and what the user can do with them.
import { computed, effect, type ReadonlySignal, untracked } from '@preact/signals';
import type { WorkbenchCalls } from '../../compute/workbench-calls';
import { type DayRange, dayOf, formatDay } from '../../core/import/logs/days';
import { type LogField, withCorrection } from '../../core/import/logs/find-fields';
import { MOST_BOTS } from '../../core/list/query';
import { logIssues } from '../../core/logs/log-issues';
import type { Sources } from '../list/sources';
import { type ListModels, urlsParams } from '../list/table';
import { resource } from '../reactive';

interface Inputs extends ListModels {
  sources: Sources;
  bots: ReadonlySignal<string[]>;
}

/** The part of `all` that the address names. Undefined where that is all of it, or none. */
function rangeIn(all: DayRange | undefined, from = '', to = ''): DayRange | undefined {
  if (!all) return undefined;
  const range = { from: Math.max(all.from, dayOf(from)), to: Math.min(all.to, dayOf(to) || all.to) };
  return range.from <= range.to && (range.from > all.from || range.to < all.to) ? range : undefined;
}

export function createLogs({ sources, workspace, address, list, bots }: Inputs, compute: WorkbenchCalls) {
  const { logs } = sources;
  const whole = computed(() => list.judged.value?.logs);
  const params = computed(() => (address.view.value === 'logs' ? address.params.value : undefined));
  const isShown = computed(() => params.value !== undefined);
  const from = computed(() => params.value?.from);
  const to = computed(() => params.value?.to);
  const range = computed(() => rangeIn(whole.value?.days, from.value, to.value));
  const narrowed = resource(async (control) => {
    const [of, days] = [whole.value, range.value];
    const totals = days && (await compute.logTotalsOn(days, control));
    return totals && { of, totals, days };
  });
  /** The figures come with their days, so that a count's link never has other days than the count. */
  const shown = computed(() => {
    if (range.value && narrowed.value && narrowed.value.of === whole.value) return narrowed.value;
    return whole.value && { totals: whole.value, days: undefined };
  });
  const botName = computed(() => {
    const names = whole.value?.bots.map(({ name }) => name) ?? [];
    return [params.value?.bot, bots.value[0]].find((name) => name && names.includes(name)) ?? names[0];
  });

  function setRange(days: DayRange | undefined): void {
    address.change({ from: days && formatDay(days.from), to: days && formatDay(days.to) });
  }

  // A range would hide the days that a new log brings.
  let knownDays: string | undefined;
  effect(() => {
    if (!whole.value) return;
    const before = knownDays;
    knownDays = JSON.stringify(whole.value.days);
    if (before && before !== knownDays) untracked(() => range.value && setRange(undefined));
  });

  return {
    /** Of all days, whatever range is chosen. */
    whole,
    issues: computed(() => (whole.value ? logIssues(whole.value) : [])),
    /** Undefined for all days. */
    range,
    setRange,
    narrowed,
    shown,
    /** The chosen one, or else the workbench's, or else the busiest. */
    botName,
    /** How the chosen bot's hits on the shown days compare with the sitemaps. */
    coverage: resource(async () => {
      const [of, crawledBy] = [shown.value, botName.value];
      if (!isShown.value || !of || !crawledBy) return undefined;
      const filter = { crawledBy, days: of.days };
      const hits = of.totals.bots.find(({ name }) => name === crawledBy)?.hits ?? 0;
      return { filter, hits, counts: (await compute.logCoverage(filter)) ?? [] };
    }),
    /** Leads to the URLs of the bot's hits that were blocked, with its verdict of today beside each. */
    showBlocked(bot: string, days?: DayRange): void {
      if (!bots.value.includes(bot)) workspace.change({ bots: [...bots.value.slice(0, MOST_BOTS - 1), bot] });
      address.go('urls', urlsParams({ bot, crawledBy: bot, got: 'blocked', days }));
    },
    /** Whether this site's logs are verified as they are added. */
    verifies: computed(() => workspace.settings.value.verifiesBots === true),
    /** Logs that are not verified, and whose files this tab does not have. Their addresses were never saved. */
    toAddAgain: computed(() =>
      logs.value.filter(({ id, log }) => !log.verification && log.hasAddresses && !sources.fileOf(id)),
    ),
    verify(): Promise<unknown> {
      workspace.change({ verifiesBots: true });
      return Promise.all(logs.value.filter(({ id }) => sources.fileOf(id)).map(({ id }) => sources.readLogAgain(id)));
    },
    stopVerifying: () => workspace.change({ verifiesBots: undefined }),
    /** Reads a log again with a field in another cell, and remembers that for its format on this site. */
    correct(id: string, field: LogField, key: string): Promise<void> {
      const { format } = sources.infos.value.get(id)!.log!.preview!;
      return sources.readLogAgain(id, withCorrection(workspace.settings.value.logFields, format, field, key));
    },
    answerOverlap(key: string, countsOnce: boolean): void {
      workspace.change({ overlapAnswers: { ...workspace.settings.value.overlapAnswers, [key]: countsOnce } });
    },
  };
}
