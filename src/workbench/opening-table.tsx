import type { ComponentChildren, VNode } from 'preact';
import { Table, type TableProps } from '../ui/table';
import { useWorkbench } from './model';

interface Props<Row> extends TableProps<Row> {
  /** The address keeps the open row's key under this name. */
  param: string;
  detail: (row: Row) => ComponentChildren;
}

/** A table of which one row at a time opens in place. */
export function OpeningTable<Row>({ param, detail, ...table }: Props<Row>): VNode {
  const { address } = useWorkbench();
  const openKey = address.params.value[param];
  const isOpen = (row: Row): boolean => table.rowKey(row) === openKey;
  const toggle = (row: Row): void => address.change({ [param]: isOpen(row) ? undefined : String(table.rowKey(row)) });
  return <Table {...table} onRowClick={toggle} detail={(row) => isOpen(row) && detail(row)} />;
}
