import type { Cell } from './numbers';
import type { UrlList } from './url-list';

export interface TableColumn {
  name: string;
  cellAt(row: number): Cell;
}

/** What every source comes down to: rows that each hold a URL. Several rows may hold the same one. */
export interface UrlTable {
  list: UrlList;
  /** For each row, its URL's index in the list. */
  indexes: readonly number[];
  /** The URLs as the source wrote them. */
  written: TableColumn;
  /** All the others. */
  columns: TableColumn[];
}

/** A table with one row for each URL of the list. */
export function tableOf(list: UrlList, columns: TableColumn[] = []): UrlTable {
  const { urls } = list;
  return {
    list,
    indexes: urls.map((_, index) => index),
    written: { name: 'URL', cellAt: (row) => urls[row]! },
    columns,
  };
}
