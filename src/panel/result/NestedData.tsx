import { useState, type ReactNode } from 'react';
import { isRows, textOf, type Row } from '../ui/cells';
import { count } from '../ui/count';
import { DataTable } from '../ui/DataTable';

/** A table, and under it the nested list that was last opened from one of its cells. */
export function RowsTable({ label, path, rows }: { label?: string; path: string; rows: Row[] }): ReactNode {
  const [opened, setOpened] = useState<{ index: number; column: string }>();
  const innerPath = opened && `${path}[${opened.index}].${opened.column}`;
  return (
    <>
      <DataTable
        label={label ?? path}
        rows={rows}
        onOpenList={(index, column) => setOpened({ index, column })}
      />
      {opened && (
        <div key={innerPath} className="stack nested-rows">
          <h4 className="mono">{innerPath}</h4>
          <RowsTable path={innerPath!} rows={rows[opened.index]![opened.column] as Row[]} />
        </div>
      )}
    </>
  );
}

/** An object's single values, and then a table for each of its lists. */
export function ObjectView({ data }: { data: Row }): ReactNode {
  const { single = [], lists = [] } = Object.groupBy(Object.entries(data), ([, value]) =>
    isRows(value) ? 'lists' : 'single',
  );
  return (
    <>
      {single.length > 0 && (
        <dl className="result-text object-values">
          {single.map(([key, value]) => (
            <div key={key}>
              <dt className="mono">{key}</dt>
              <dd className={value === null ? 'muted' : undefined}>{textOf(value)}</dd>
            </div>
          ))}
        </dl>
      )}
      {(lists as [string, Row[]][]).map(([key, rows]) => (
        <div key={key} className="stack nested-rows">
          <h4>
            <span className="mono">{key}</span> <span className="muted">{count(rows.length, 'item')}</span>
          </h4>
          {rows.length > 0 && <RowsTable path={key} rows={rows} />}
        </div>
      ))}
    </>
  );
}
