import { type ComponentChildren, Fragment, type VNode } from 'preact';
import { passFocusOn } from './focus';
import { Icon } from './icon';
import { SomeOf } from './some-of';

export interface Column<Row> {
  head: string;
  /** Set for a column of controls, whose head only a screen reader needs. */
  isHeadHidden?: boolean;
  /** A head above those of neighbours that share it. Such a table's columns are as wide as their content. */
  group?: string;
  title?: string;
  cell: (row: Row) => ComponentChildren;
  /** Makes the cell a button that does what a click on its row does, for the keyboard. */
  isButton?: boolean;
  /** In pixels, or as a CSS length. The columns without one share the rest. */
  width?: number | string;
  isNumber?: boolean;
  /** Set for one that a narrow window does without. */
  isSpare?: boolean;
  onSort?: () => void;
  sorted?: 'ascending' | 'descending' | false;
}

export interface TableProps<Row> {
  label: string;
  /** A false one is left out. */
  columns: readonly (Column<Row> | false | undefined)[];
  rows: readonly Row[];
  rowKey: (row: Row) => string | number;
  /** How many rows show until more are asked for. An open or a picked row always does. */
  first?: number;
  /** For a click on a row. One of its cells must be a button or a link that does the same. */
  onRowClick?: (row: Row) => void;
  isPicked?: (row: Row) => boolean;
  /** What an open row shows below itself. Nothing, for a closed one. */
  detail?: (row: Row) => ComponentChildren;
  /** Below this width in pixels, it scrolls sideways. */
  minWidth?: number;
  /** Stands inside the frame, below the rows. */
  children?: ComponentChildren;
}

const classOf = <Row,>({ isNumber, isSpare }: Column<Row>): string | undefined =>
  [isNumber && 'number', isSpare && 'spare'].filter(Boolean).join(' ') || undefined;

function Head<Row>({ column }: { column: Column<Row> }): VNode {
  const { head, isHeadHidden, title, width, onSort, sorted } = column;
  return (
    <th
      scope="col"
      class={classOf(column)}
      style={{ width: typeof width === 'number' ? `${width}px` : width }}
      title={title}
      aria-sort={sorted || undefined}
    >
      {onSort ? (
        <button type="button" class="plain" onClick={onSort}>
          {head}
          {sorted && <Icon name={sorted === 'ascending' ? 'up' : 'down'} />}
        </button>
      ) : (
        <span class={isHeadHidden ? 'unseen' : undefined}>{head}</span>
      )}
    </th>
  );
}

/** The row above a table's heads. It takes the group of each column. */
function GroupHeads({ groups }: { groups: readonly (string | undefined)[] }): VNode {
  const starts = [...groups.keys()].filter((at) => at === 0 || groups[at] !== groups[at - 1]);
  return (
    <tr class="groups">
      {starts.map((start, at) => {
        const span = (starts[at + 1] ?? groups.length) - start;
        return groups[start] ? <th colSpan={span}>{groups[start]}</th> : <td colSpan={span} />;
      })}
    </tr>
  );
}

/** A click on a control, or one that ends a selection of text, is not meant for the row. */
const isOnRow = ({ target }: MouseEvent): boolean =>
  !(target as Element).closest('a, button, input, select, label, .dropdown') && !window.getSelection()?.toString();

/** Each row is one line, and what does not fit is cut. */
export function Table<Row>(props: TableProps<Row>): VNode {
  const { label, rows, rowKey, first = rows.length, onRowClick, isPicked, detail, minWidth, children } = props;
  const columns = props.columns.filter((column) => !!column);

  function rowOf(row: Row): VNode {
    const below = detail?.(row);
    const asButton = (content: ComponentChildren): VNode => (
      <RowButton isOpen={detail && Boolean(below)} onClick={() => onRowClick!(row)}>
        {content}
      </RowButton>
    );
    return (
      <Fragment key={rowKey(row)}>
        <tr
          class={below ? 'open' : undefined}
          aria-current={isPicked?.(row) || undefined}
          onClick={onRowClick && ((event) => isOnRow(event) && onRowClick(row))}
        >
          {columns.map((column) => (
            <td class={classOf(column)}>{column.isButton ? asButton(column.cell(row)) : column.cell(row)}</td>
          ))}
        </tr>
        {below && (
          <tr class="detail">
            <td colSpan={columns.length}>{below}</td>
          </tr>
        )}
      </Fragment>
    );
  }

  return (
    <SomeOf items={rows} first={Math.max(first, rows.findIndex((row) => isPicked?.(row) || detail?.(row)) + 1)}>
      {(shown) => (
        <div class="table">
          <table aria-label={label} class={onRowClick && 'clickable'} style={{ minWidth: minWidth && `${minWidth}px` }}>
            <thead>
              {columns.some(({ group }) => group) && <GroupHeads groups={columns.map(({ group }) => group)} />}
              <tr>
                {columns.map((column) => (
                  <Head column={column} />
                ))}
              </tr>
            </thead>
            <tbody onFocusIn={passFocusOn}>{shown.map(rowOf)}</tbody>
          </table>
          {children}
        </div>
      )}
    </SomeOf>
  );
}

interface RowButtonProps {
  /** Set where the row opens in place. */
  isOpen?: boolean;
  onClick: () => void;
  children: ComponentChildren;
}

/** A cell's text, as the control that opens its row. */
export function RowButton({ isOpen, onClick, children }: RowButtonProps): VNode {
  return (
    <button type="button" class="plain row-button" aria-expanded={isOpen} onClick={onClick}>
      {children}
    </button>
  );
}
