// What a site's logs say of the bots that its server refuses, for the views that otherwise go by robots.txt.
import { formatDay } from '../import/logs/days';

export interface LogRefusals {
  bots: string[];
  /** Absent where the logs have no days. */
  lastDay?: number;
}

/** A log is a record of the past, so every claim from it says how old it is. */
export function describeBasis({ lastDay }: LogRefusals): string {
  return lastDay === undefined ? 'by the log' : `by the log up to ${formatDay(lastDay)}`;
}
