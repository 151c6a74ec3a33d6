/** Scrolls a grid sideways, for the columns that it has not drawn. */
import type { Field, Query, Row } from '../../ir/types';
import { Failure } from '../outcomes';
import { columnOf, isMissing, readsWholeRow } from '../query/columns';
import type { Track } from '../query/track';
import { anyRowOf, claimedCountOf, columnTrackOf } from '../query/virtual';
import { blankKeysOf, isWholeRow, type FieldReader, type Scope } from './fields';
import type { Reading } from './reading';
import { scrollChanges } from './scrolling';

/** Calls `look` at each stop, until that has seen enough. The position is put back. */
async function acrossColumns(reading: Reading, track: Track, look: () => unknown): Promise<void> {
  const from = track.position();
  const moveTo = (to: number): Promise<boolean> => scrollChanges(reading, track, to, () => [track.scroller]);
  try {
    for (let to = 0; to < track.length(); to += track.view) {
      await moveTo(to);
      if (look()) break;
    }
  } finally {
    await moveTo(from);
  }
}

function throwIfRedrawn(rows: Element[]): void {
  if (!rows.every((row) => row.isConnected)) throw new Failure('the grid has columns that cannot be seen');
}

/** Lets the reader see the undrawn columns that a field's predicates or its value need. True if there were any. */
export async function learnColumns(
  reading: Reading,
  { query, extractor, fields }: Field,
  within?: Element,
): Promise<boolean> {
  const { reader, args } = reading;
  let rounds = 0;
  // Each round may bring matches for the next part of the query.
  for (; rounds <= query!.parts.length; rounds++) {
    const found = reader.find(query!, args, { every: Boolean(fields), within });
    const wanted = [...reader.undrawnColumns(found, extractor)].flatMap(([read, rows]) =>
      rows.map((row) => ({ row, read, values: new Set<string>() })),
    );
    if (!wanted.length) break;
    const { recall } = reader.learnt;
    const byRead = new Map(
      wanted.map(({ read }) => [read, new Map<Element, [value: string, text: string]>()]),
    );
    reader.learnt.recall = (row, read) => {
      if (!byRead.has(read)) return recall?.(row, read);
      const [value, text] = byRead.get(read)!.get(row) ?? [];
      // A grid reuses its rows.
      return text === row.textContent ? value : undefined;
    };
    await acrossColumns(reading, columnTrackOf(wanted.at(-1)!.row)!, () => {
      throwIfRedrawn(wanted.map(({ row }) => row));
      reader.find(query!, args, { within });
      for (const { row, read, values } of wanted) values.add(reader.read(row, read));
    });
    for (const { row, read, values } of wanted) {
      const seen = [...values].filter((value) => !isMissing(value, read));
      const value = readsWholeRow(read) ? seen.reduce(joinOverlapping, '') : (seen[0] ?? [...values][0]!);
      byRead.get(read)!.set(row, [value, row.textContent]);
    }
  }
  return rounds > 0;
}

/** Comes before an action, whose own search cannot scroll. */
export async function learnForAction(reading: Reading, query: Query): Promise<void> {
  const { reader, args, pace, timeoutMs } = reading;
  const hasGrid = query.parts.some(({ preds }) => preds) && reader.selectAll('[aria-colcount]').length;
  if (!hasGrid || reader.find(query, args).length || !reader.doubt()) return;
  await pace.settled('act-on-new', timeoutMs);
  await learnColumns(reading, { query });
}

/** A column may be in view at two stops. */
function joinOverlapping(text: string, next: string): string {
  const words = next.split(/\s+/);
  const ending = ` ${text}`;
  let shared = words.length;
  while (shared && !ending.endsWith(` ${words.slice(0, shared).join(' ')}`)) shared--;
  return [text, ...words.slice(shared)].join(' ').trim();
}

/** Gives the items of a grid's rows what their other columns hold. False, where that cannot be done. */
export async function fillColumns(
  fields: FieldReader,
  list: Field,
  scope: Scope | undefined,
  rows: Element[],
  items: Row[],
): Promise<boolean> {
  const { reading } = fields;
  const readAgain = (keys: string[]): void => {
    // A read sees the page as the last `find` did.
    fields.find(list, scope?.());
    const again = fields.readRows(rows, list, scope);
    for (const key of keys) items.forEach((item, at) => (item[key] = again[at]![key]!));
  };
  const blankKeys = (): string[] => blankKeysOf(list, items);
  for (const [key, field] of Object.entries(list.fields!)) {
    if (!isWholeRow(field)) continue;
    await learnColumns(reading, { ...list, extractor: field.extractor }, scope?.());
    readAgain([key]);
  }
  if (blankKeys().length)
    await acrossColumns(reading, columnTrackOf(rows[0])!, () => {
      throwIfRedrawn(rows);
      readAgain(blankKeys());
      return !blankKeys().length;
    });
  return true;
}

/** Whether a query that ends in a cell has a match in any column. Undefined if that cannot be told. */
export async function searchColumns(
  reading: Reading,
  query: Query,
  track: Track,
): Promise<boolean | undefined> {
  const { reader, args } = reading;
  const columns = (): unknown[] => reader.find(anyRowOf(query)).map(columnOf);
  const drawn = new Set(columns());
  let [isFound, hasOthers] = [false, false];
  await acrossColumns(reading, track, () => {
    hasOthers ||= columns().some((column) => !drawn.has(column));
    return (isFound = reader.find(query, args).length > 0);
  });
  const isInDoubt = hasOthers && (claimedCountOf([track.scroller]) > 0 || reader.doubt());
  return isFound || (isInDoubt ? undefined : false);
}
