// The bots that the site's logs show to be refused. A range of days that is chosen in Logs does not hide any.
import { untracked } from '@preact/signals';
import type { WorkbenchCalls } from '../../compute/workbench-calls';
import { logRefusals } from '../../core/logs/log-issues';
import type { LogRefusals } from '../../core/logs/log-refusals';
import type { List } from '../list/list';
import { type Resource, resource } from '../reactive';
import type { createLogs } from './logs';

export type Refusals = Resource<LogRefusals | undefined>;

export function createRefusals(list: List, logs: ReturnType<typeof createLogs>, compute: WorkbenchCalls): Refusals {
  return resource(async (control) => {
    const judged = list.judged.value;
    // A new range has the list judged again, which brings us back here.
    const isNarrowed = untracked(() => logs.range.value) !== undefined;
    if (!judged?.logs || !isNarrowed) return logRefusals(judged?.logs);
    return compute.refusalsOnAllDays([...judged.infos.keys()], judged.snapshots, control);
  });
}
