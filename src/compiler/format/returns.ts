import { FIELD_TYPES, MAX_ROW_LIMIT } from '../../ir/vocabulary';
import type { Text } from '../yaml/nodes';
import { MORE, needsQuery, property, query } from './queries';
import {
  boolean,
  either,
  integer,
  map,
  oneOf,
  record,
  text,
  type EntryOf,
  type Shape,
  type ValueOf,
} from './shape';

const rowKeys = {
  rows: query,
  more: MORE,
  limit: integer('The most rows to return. With more, the default is 1000.', MAX_ROW_LIMIT, 1),
};

const valueKeys = {
  query,
  property,
  type: oneOf('The default is text.', FIELD_TYPES, 'compile.return-shape'),
};

export type FieldEntries = { key: Text; value: Text | FieldEntry }[];

export interface RowsEntry extends EntryOf<typeof rowKeys> {
  fields?: FieldEntries;
}

export interface FieldEntry extends RowsEntry, EntryOf<typeof valueKeys> {}

const FIELD: Shape<FieldEntry> = map('field', 'One property, or a list of rows.', {
  ...valueKeys,
  ...rowKeys,
  get fields(): Shape<FieldEntries> {
    return FIELDS;
  },
});

const FIELDS = record(
  'The keys of each object, and the property that each is read from.',
  either(property, FIELD),
);

export const RETURNS = map('returns', 'What to read after the last step.', {
  description: text("Says what the result means; it is added to the tool's description."),
  value: map('value', 'Return one property of the first match.', { query, property }, needsQuery),
  list: map(
    'list',
    'Return one object for each match.',
    { ...rowKeys, fields: FIELDS },
    { required: { rows: 'compile.query-missing' } },
  ),
  object: record('Return one object. Each field has a query and a property, or rows and fields.', FIELD),
  download: boolean('Return the file that the steps make the browser download.'),
});

export type ReturnsEntry = ValueOf<typeof RETURNS>;
