/** The columns of a table, as fields. Each is read in the way that gives what the page shows. */
import { contains, isRendered, matches } from '../../engine/dom';
import { findColumn, HEADER_SEPARATOR, headerText } from '../../engine/query/grid';
import { extractorOf } from '../readings';
import type { FieldDraft, Reading } from '../types';
import { freeName, keyName, pascalCase, wordsOf } from '../words';
import { fieldWords } from './field-names';
import { partField, searchInRow, type Field } from './field';
import { CHECKBOX, COMMAND, FIELD, REAL_LINK } from './kinds';
import { propertiesOf } from './known';
import type { Lens } from './lens';
import type { RowSet } from './rows';
import { gist, seenPieces, seenText } from './seen';
import type { Table } from './table';

const ROWS_SEARCHED = 3;
const PARTS_TRIED = 6;

/** The text of each column's headers, outermost first. A title over all of them is no header. */
function captionsOf(lens: Lens, { grid, rows }: Table): string[][] {
  const width = Math.max(grid.headers.at(-1)?.length ?? 0, grid.body.get(rows[0]!)?.length ?? 0);
  const unseenCaption = (header: Element): string =>
    [header, ...lens.select('*', header)]
      .map((part) => headerText(lens.read(part, 'raw_text')))
      .find(Boolean) ?? '';
  const captionOf = (header?: Element): string => {
    if (!header) return '';
    const pieces = seenPieces(lens, header, `${FIELD},${CHECKBOX}`).map(headerText).filter(Boolean);
    // A number beside the name is its place in the sort order.
    const words = pieces.filter((piece) => /\D/.test(piece));
    return (words.length ? words : pieces).join(' ') || unseenCaption(header);
  };
  const lines = grid.headers.filter((line) => width < 2 || line[0] !== line[width - 1]);
  return Array.from({ length: width }, (_, at) =>
    [...new Set(lines.map((line) => line[at]))].map(captionOf).filter(Boolean),
  );
}

class Column {
  readonly #cells: Map<Element, Element | undefined>;
  readonly #seen = new Map<Element, string>();

  constructor(
    private readonly lens: Lens,
    private readonly rows: RowSet,
    private readonly at: number,
    private readonly captions: string[],
  ) {
    this.#cells = new Map(rows.sample.map((row) => [row, this.#cellIn(row)]));
  }

  #cellIn(row: Element): Element | undefined {
    const line = this.rows.table!.grid.body.get(row) ?? [];
    return line[this.at] === line[this.at - 1] ? undefined : line[this.at];
  }

  get #shownCells(): Element[] {
    return [...this.#cells.values()].filter((cell) => cell !== undefined).filter(isRendered);
  }

  get #isHidden(): boolean {
    return this.rows.sample.length > 0 && !this.#shownCells.length;
  }

  readonly #shows = (row: Element): string => {
    const cell = this.#cellIn(row);
    if (!this.#seen.has(row)) this.#seen.set(row, cell ? seenText(this.lens, cell) : '');
    return this.#seen.get(row)!;
  };

  /** To lose what one row shows is worse than to read something more in all of them. */
  #missesOf({ extractor }: Field): number {
    const { sample } = this.rows;
    return sample.reduce((sum, row) => {
      const [read, seen] = [this.lens.read(row, extractor), this.#shows(row)];
      return sum + (agrees(row, read, seen) ? 0 : gist(read).includes(gist(seen)) ? 1 : sample.length + 1);
    }, 0);
  }

  /** It has no values, only what selects a row or acts on it. */
  #isForActing(): boolean {
    const { lens, captions } = this;
    const isNamed = captions.length > 0 && !/^(actions?|select( all)?)$/i.test(captions.at(-1)!);
    const isBare = (cell: Element): boolean =>
      !/[\p{L}\p{N}]/u.test(seenPieces(lens, cell, `${COMMAND},${CHECKBOX}`).join());
    return !isNamed && this.rows.table!.grid.headers.length > 0 && this.#shownCells.every(isBare);
  }

  #name(): string {
    const [cell] = this.#shownCells;
    const hasHeaders = this.rows.table!.grid.headers.length > 0;
    const own =
      !hasHeaders &&
      cell &&
      contains(this.rows.element, cell) &&
      fieldWords(this.lens, cell, 'text', this.rows);
    const name = keyName(this.captions.join(' ')) || (own ? own.join('_') : '');
    return name && name !== 'text' ? name : `column_${this.at + 1}`;
  }

  /** The shortest path that leads the engine to this column. */
  #path(): string {
    const { captions, at, rows } = this;
    const paths = [captions.at(-1), captions.join(HEADER_SEPARATOR)].filter((path) => path !== undefined);
    return paths.find((path) => path && findColumn(rows.table!.grid, path) === at) ?? `#${at + 1}`;
  }

  #part(row: Element, element: Element, reading: Reading, name: string): Field {
    const here = { ...this.rows, element: row };
    const search = searchInRow(this.lens, here, [this.lens.read(element, reading)]);
    const childName = pascalCase(wordsOf(name)) || 'Value';
    return partField(this.lens, { name, reading }, element, childName, here, search);
  }

  /** A select shows its option's label, which its value may not be. */
  #chosenIn(row: Element, select: Element, name: string): Field {
    const { selector, unstable } = this.#part(row, select, 'text', name).draft.child!;
    const child = {
      name: pascalCase([...wordsOf(name), 'choice']),
      selector: `${selector} option:checked`,
      unstable,
    };
    const draft: FieldDraft = { name, reading: 'text', child };
    return { draft, extractor: extractorOf(draft) };
  }

  /** Ways to read it: the corpus's own, the whole cell, then the parts of a cell that hold all that it shows. */
  *#readings(name: string): Generator<Field> {
    const { lens, rows } = this;
    const draft: FieldDraft = { name, reading: 'cell', column: this.#path() };
    const whole = { draft, extractor: extractorOf(draft) };
    // Columns that are the same in every row may agree by chance.
    const varies = new Set(rows.sample.map(this.#shows)).size > 1;
    for (const { name: property, extractor } of propertiesOf(lens, rows.component)) {
      const isIt =
        extractor.kind === 'cell' ? extractor.column === draft.column : varies || property === name;
      if (isIt) yield { draft: { name, property }, extractor };
    }
    yield whole;
    const filled = [...this.#cells].filter(([row, cell]) => cell && contains(row, cell) && this.#shows(row));
    for (const [row, cell] of filled.slice(-ROWS_SEARCHED)) {
      for (const select of lens.select('select', cell)) yield this.#chosenIn(row, select, name);
      const parts = [...lens.select('*', cell), cell!].flatMap((part) => {
        const readings: Reading[] = matches(part, CHECKBOX)
          ? ['checked']
          : matches(part, FIELD)
            ? ['value']
            : ['inner_text', 'raw_text', 'text', 'title'];
        const reading = readings.find((one) => agrees(row, lens.read(part, one), this.#shows(row)));
        return reading ? [{ part, reading }] : [];
      });
      for (const { part, reading } of parts.slice(0, PARTS_TRIED)) yield this.#part(row, part, reading, name);
    }
  }

  #best(name: string): Field {
    let best: { field: Field; misses: number } | undefined;
    for (const field of this.#readings(name)) {
      const misses = this.#missesOf(field);
      if (!best || misses < best.misses) best = { field, misses };
      if (!misses) break;
    }
    return best!.field;
  }

  /** What a cell holds besides: the first of its lines, by which a caller may name the row, and its link. */
  #extras(name: string, whole: Field): Field[] {
    const { lens } = this;
    const [row, cell] =
      [...this.#cells].find(([row, cell]) => cell && contains(row, cell) && this.#shows(row)) ?? [];
    if (!row || !cell) return [];
    const [lead, ...rest] = (cell as HTMLElement).innerText.trim().split('\n');
    const hasLines = rest.length > 0 && gist(lens.read(row, whole.extractor)) !== gist(lead!);
    const first =
      hasLines && lens.shown('*', cell).find((part) => gist(lens.read(part, 'inner_text')) === gist(lead!));
    const [link] = lens.shown(REAL_LINK, cell);
    return [
      ...(first ? [this.#part(row, first, 'inner_text', `${name}_name`)] : []),
      ...(link ? [this.#part(row, link, 'href', `${name}_url`)] : []),
    ].map((field) => ({ ...field, draft: { ...field.draft, isExtra: true } }));
  }

  fields(isTaken: (name: string) => boolean): Field[] {
    if (this.#isHidden || this.#isForActing()) return [];
    const name = freeName(this.#name(), isTaken, '_');
    const whole = this.#best(name);
    return [{ ...whole, shows: this.#shows }, ...this.#extras(name, whole)];
  }
}

/** The row under the pointer may show more than the others, such as its commands. */
export function agrees(row: Element, read: string, seen: string): boolean {
  return (
    gist(read) === gist(seen) || (matches(row, ':hover') && read !== '' && gist(seen).startsWith(gist(read)))
  );
}

export function columnsOf(lens: Lens, rows: RowSet): Field[] {
  const fields: Field[] = [];
  const isTaken = (name: string): boolean => fields.some(({ draft }) => draft.name === name);
  for (const [at, captions] of captionsOf(lens, rows.table!).entries()) {
    for (const field of new Column(lens, rows, at, captions).fields(isTaken)) {
      fields.push({ ...field, draft: { ...field.draft, name: freeName(field.draft.name, isTaken, '_') } });
    }
  }
  return fields;
}
