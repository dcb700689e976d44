import type { ReadHistory } from '../core/logs/files-by-day';
import { readSite } from '../platform/store/watches';

/** Where the store cannot be read, a log is judged by today's file, and its report says so. */
export const readHistory: ReadHistory = (origin) =>
  readSite(origin).then(
    (records) => records?.versions ?? [],
    () => [],
  );
