import { useWorkbench } from './model';

/** Which row of a table is open, kept in the address under `param`. */
export function useOpenRow<Row>(
  param: string,
  keyOf: (row: Row) => string,
): { isOpen: (row: Row) => boolean; toggle: (row: Row) => void } {
  const { address } = useWorkbench();
  const openKey = address.params.value[param];
  const isOpen = (row: Row): boolean => keyOf(row) === openKey;
  return { isOpen, toggle: (row) => address.change({ [param]: isOpen(row) ? undefined : keyOf(row) }) };
}
