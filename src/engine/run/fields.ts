/** Reads what is drawn of a result's fields. */
import { excerpt } from '../../ir/excerpt';
import type { Field, Row } from '../../ir/types';
import { DEFAULT_ROW_LIMIT } from '../../ir/vocabulary';
import { partlyDrawnEditors, throwIfPartOfEditor } from '../controls/editor-reading';
import { isRendered } from '../dom';
import { Failure } from '../outcomes';
import { readsWholeRow } from '../query/columns';
import { typed, withSeparators } from '../query/typed';
import type { Gathered } from './gathered';
import type { Reading } from './reading';

/** Gives the row that a list is in. A page may draw that row again. */
export type Scope = () => Element;

export const limitOf = ({ limit, more }: Field): number => limit ?? (more ? DEFAULT_ROW_LIMIT : Infinity);

export const isBlank = (value: Row[string]): boolean =>
  Array.isArray(value) ? value.every((item) => Object.values(item).every(isBlank)) : (value ?? '') === '';

export const blankKeysOf = ({ fields }: Field, items: Row[]): string[] =>
  Object.keys(fields!).filter((key) => items.every((item) => isBlank(item[key]!)));

export const isWholeRow = ({ query, extractor }: Field): unknown =>
  !query && extractor && readsWholeRow(extractor);

export class FieldReader {
  /** The row of each item that has a list in it. */
  readonly scopes = new WeakMap<Row, Scope>();
  /** Whether a predicate has been unable to see all that it tests. */
  hasDoubt = false;
  #editors!: HTMLElement[];

  constructor(
    readonly reading: Reading,
    readonly gathered: Gathered = { data: {}, finished: 0, remarks: {} },
  ) {
    this.notePage();
  }

  /** Comes before the rows of a new page are found. */
  notePage(): void {
    this.#editors = partlyDrawnEditors(this.reading.reader);
  }

  find({ query, fields, extractor }: Field, within?: Element, isSameLook?: boolean): Element[] {
    const { reader, args } = this.reading;
    const found = reader.find(query!, args, { every: Boolean(fields), within, isSameLook });
    if (!within) reader.undrawnColumns(found, extractor);
    this.hasDoubt ||= reader.doubt() !== undefined;
    return found;
  }

  /** `found` are the matches of the field's query. A list gets one row over its limit, to show that there are more. */
  read(key: string, field: Field, found: Element[], scope?: Scope): Row[string] {
    if (field.fields) return this.readRows(found.slice(0, limitOf(field) + 1), field, scope);
    const element = found.find(isRendered) ?? found[0];
    if (!element) return null;
    throwIfPartOfEditor(this.#editors, [element], [field]);
    return this.#value(key, field, element);
  }

  #value(key: string, { extractor, type }: Field, element: Element): Row[string] {
    const text = this.reading.reader.read(
      element,
      type === 'number' ? withSeparators(extractor!) : extractor,
    );
    if (!type) return text;
    if (!text.trim()) return null;
    const value = typed(text.trim(), element, type, extractor!);
    if (value === null)
      this.gathered.remarks[`${type} ${key}`] ??=
        `${key} is null where "${excerpt(text)}" cannot be read as a ${type} without guessing`;
    return value;
  }

  readRows(rows: Element[], list: Field, scope?: Scope): Row[] {
    const columns = Object.entries(list.fields!);
    const own = columns.map(([, field]) => field).filter(({ query }) => !query);
    throwIfPartOfEditor(this.#editors, rows, own);
    if (columns.every(([, { query, type }]) => !query && !type))
      return this.reading.reader.readList(rows, list.fields);
    const { length } = rows;
    return rows.map((row, at) => {
      const inner: Scope = () => {
        if (row.isConnected) return row;
        const redrawn = this.find(list, scope?.());
        // Only among as many rows as before is a place as good as a name.
        if (redrawn.length !== length)
          throw new Failure('a row was drawn again while its list was being read');
        return redrawn[at]!;
      };
      const item: Row = {};
      for (const [key, field] of columns) {
        item[key] = field.query
          ? this.read(key, field, this.find(field, row, true), inner)
          : this.#value(key, field, row);
        if (field.fields) this.scopes.set(item, inner);
      }
      return item;
    });
  }
}
