import { useVirtualizer } from '@tanstack/react-virtual';
import { useMemo, useRef, type ReactNode } from 'react';
import { cellText, columnsOf, isRows, type Row } from './cells';
import { count } from './count';
import './DataTable.css';

const ROW_HEIGHT = 21;
const LIST_LENGTH = '100 items'.length;
const ROWS_MEASURED = 50;
/** More than any cell or tooltip has room for. */
const MOST_CHARACTERS = 2000;

interface Props {
  label: string;
  rows: readonly Row[];
  onRowHover?(index: number | undefined): void;
  /** With this, a cell that holds a list is a button. */
  onOpenList?(index: number, column: string): void;
}

/** Widths come from the first rows, so that columns hold still while the table scrolls. */
function gridColumns(rows: readonly Row[], columns: string[]): string {
  const sample = rows.slice(0, ROWS_MEASURED);
  const widths = columns.map((column) => {
    const lengthIn = (row: Row): number => (isRows(row[column]) ? LIST_LENGTH : cellText(row, column).length);
    const longest = Math.max(column.length, ...sample.map(lengthIn));
    return `minmax(${Math.min(longest, 24) + 3}ch, ${Math.min(longest, 60) + 3}fr)`;
  });
  return [`${String(rows.length).length + 2.5}ch`, ...widths].join(' ');
}

export function DataTable({ label, rows, onRowHover, onOpenList }: Props): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const columns = useMemo(() => columnsOf(rows), [rows]);
  const gridTemplateColumns = useMemo(() => gridColumns(rows, columns), [rows, columns]);
  const virtual = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 10,
  });
  const shown = virtual.getVirtualItems();

  return (
    <div
      ref={scroller}
      className="data-table"
      role="table"
      aria-label={label}
      aria-rowcount={rows.length + 1}
      tabIndex={0}
      onMouseLeave={() => onRowHover?.(undefined)}
    >
      <div className="data-head" role="row" aria-rowindex={1} style={{ gridTemplateColumns }}>
        <div role="columnheader">#</div>
        {columns.map((column) => (
          <div key={column} role="columnheader" title={column}>
            {column}
          </div>
        ))}
      </div>
      <div role="rowgroup" style={{ height: virtual.getTotalSize(), paddingTop: shown[0]?.start }}>
        {shown.map(({ index }) => (
          <div
            key={index}
            role="row"
            aria-rowindex={index + 2}
            data-odd={index % 2 === 1}
            style={{ gridTemplateColumns }}
            onMouseEnter={() => onRowHover?.(index)}
          >
            <div role="rowheader">{index}</div>
            {columns.map((column) => {
              const value = rows[index]![column];
              if (onOpenList && isRows(value)) {
                return (
                  <div key={column} role="cell">
                    <button
                      className="link"
                      disabled={!value.length}
                      onClick={() => onOpenList(index, column)}
                    >
                      {count(value.length, 'item')}
                    </button>
                  </div>
                );
              }
              const text = cellText(rows[index]!, column).slice(0, MOST_CHARACTERS);
              return (
                <div key={column} role="cell" title={text} className={value === null ? 'muted' : undefined}>
                  {text}
                </div>
              );
            })}
          </div>
        ))}
      </div>
    </div>
  );
}
