/** Looks for a query's match in what the page has not drawn: a grid's other columns, a virtual list's other rows. */
import type { Query } from '../../ir/types';
import { contains } from '../dom';
import { Failure } from '../outcomes';
import { columnOf, IN_COLUMN, UNDRAWN_COLUMNS } from '../query/columns';
import { anyRowOf, columnTrackOf } from '../query/virtual';
import { learnColumns, searchColumns } from './column-search';
import { FieldReader } from './fields';
import { Gatherer } from './gather';
import type { Reading } from './reading';

/** For a query that ends at a cell or at something in one, which does not exist until its column is drawn. */
async function isInOtherColumn(reading: Reading, query: Query): Promise<boolean> {
  const { reader } = reading;
  const [first] = reader.find(anyRowOf({ parts: query.parts.slice(0, 1) }));
  const cell = reader
    .selectAll(`[aria-colcount] ${IN_COLUMN}`)
    .findLast((one) => !first || contains(first, one) || contains(one, first));
  const track = columnTrackOf(cell);
  if (!track || !reader.find(anyRowOf(query)).every(columnOf)) return false;
  const isFound = await searchColumns(reading, query, track);
  if (isFound === undefined) throw new Failure(`cannot tell what matches, because ${UNDRAWN_COLUMNS}`);
  return isFound;
}

/** Whether a query has a match, drawn or not. `isDrawn` is what the settled page showed. Throws if that cannot be told. */
export async function hasMatch(reading: Reading, query: Query, isDrawn: boolean): Promise<boolean> {
  const { reader, args } = reading;
  if (await learnColumns(reading, { query })) isDrawn = reader.find(query, args).length > 0;
  // A column that is not drawn reads as blank, and a predicate may ask for just that.
  if (isDrawn && reader.doubt() !== UNDRAWN_COLUMNS) return true;
  if (reader.doubt()) throw new Failure(reader.explainMiss(query, args));
  const rows = new Gatherer(new FieldReader(reading), { query, fields: {} });
  return (await rows.hasUndrawnMatch()) || isInOtherColumn(reading, query);
}
