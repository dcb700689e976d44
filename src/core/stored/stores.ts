/** The stores that an export holds. Each record belongs to one site. */
export const EXPORTED_STORES = [
  'watches',
  'versions',
  'drafts',
  'events',
  'keyUrls',
  'marks',
  'issues',
  'audits',
] as const;

export function bySite<Item extends { origin: string }>(records: readonly Item[]): Map<string, Item[]> {
  return Map.groupBy(records, ({ origin }) => origin);
}
