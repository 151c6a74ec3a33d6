export type Row = Record<string, unknown>;

export const isRows = (value: unknown): value is Row[] =>
  Array.isArray(value) && value.every((row) => typeof row === 'object' && row !== null);

/** Every key that any row has, in order of appearance. */
export function columnsOf(rows: readonly Row[]): string[] {
  const columns = new Set<string>();
  for (const row of rows) for (const key in row) columns.add(key);
  return [...columns];
}

/** Text as it is, and any other value as JSON. */
export const textOf = (value: unknown): string =>
  typeof value === 'string' ? value : (JSON.stringify(value) ?? '');

export const cellText = (row: Row, column: string): string =>
  Object.hasOwn(row, column) ? textOf(row[column]) : '';
