export function formatNumber(value: number): string {
  return value.toLocaleString('en');
}

export function count(amount: number, one: string, many = `${one}s`): string {
  return `${formatNumber(amount)} ${amount === 1 ? one : many}`;
}

export function listSome(items: readonly (string | number)[], limit = 3): string {
  if (items.length > limit) return `${items.slice(0, limit).join(', ')} and ${formatNumber(items.length - limit)} more`;
  return items.length > 1 ? `${items.slice(0, -1).join(', ')} and ${items.at(-1)}` : items.join('');
}

export function listLines(lines: readonly number[]): string {
  return `${lines.length === 1 ? 'line' : 'lines'} ${listSome(lines)}`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function formatSize(bytes: number): string {
  if (bytes < 1024) return `${formatNumber(bytes)} B`;
  return bytes < 1024 ** 2 ? `${formatNumber(Math.round(bytes / 1024))} KiB` : `${(bytes / 1024 ** 2).toFixed(1)} MiB`;
}

export function formatAge(ms: number): string {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  if (seconds < 5) return 'just now';
  if (seconds < 60) return `${seconds} s ago`;
  if (seconds < 3600) return `${Math.floor(seconds / 60)} min ago`;
  return seconds < 2 * 86_400 ? `${Math.floor(seconds / 3600)} h ago` : `${Math.floor(seconds / 86_400)} days ago`;
}

/** "4,107 clicks". `unit` is a plural, or a column's name. */
export function formatWeight(amount: number, unit: string): string {
  return count(Math.round(amount * 100) / 100, unit.replace(/^(click|hit|impression|session|view|user)s$/, '$1'), unit);
}

/** Never rounds to 0% or 100% unless that is exact. */
export function formatShare(part: number, whole: number): string {
  if (part <= 0) return '0%';
  if (part >= whole) return '100%';
  const percent = Math.round((100 * part) / whole);
  return percent === 0 ? '<1%' : `${Math.min(99, percent)}%`;
}

export function formatUtc(time: number): string {
  return `${new Date(time).toISOString().slice(0, 16).replace('T', ' ')} UTC`;
}

/** "2027-01-02", in UTC. */
export const formatDate = (time: number): string => new Date(time).toISOString().slice(0, 10);

/** Follows the first of `total` items: " and 3 more", or nothing. */
export const andMore = (total: number): string => (total > 1 ? ` and ${formatNumber(total - 1)} more` : '');
