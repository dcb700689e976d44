import { DAY, MINUTE } from '../durations';

export const CHECK_INTERVALS = {
  '15-minutes': 15 * MINUTE,
  hourly: 60 * MINUTE,
  daily: DAY,
  never: Number.POSITIVE_INFINITY,
};

export type CheckFrequency = keyof typeof CHECK_INTERVALS;

/** Each reads after "Check". */
export const FREQUENCY_LABELS: Record<CheckFrequency, string> = {
  '15-minutes': 'every 15 minutes',
  hourly: 'hourly',
  daily: 'daily',
  never: 'only on request',
};
