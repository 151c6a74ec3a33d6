/** Tests what a tool would find and read against what the page shows, before the tool is offered. */
import { clip, isRendered, renderedAmong } from '../../engine/dom';
import { MASK } from '../../ir/secrets';
import type { Args, Part } from '../../ir/types';
import type { Difference, TargetPart } from '../types';
import { agrees } from './columns';
import type { Field } from './field';
import { BUTTON } from './kinds';
import { extractorFor } from './known';
import type { Lens } from './lens';
import type { RowSet } from './rows';
import { gist, seenPieces, seenText } from './seen';

const ROWS_TESTED = 200;

const quote = (text: string): string => (text ? `“${clip(text)}”` : 'nothing');
const others = (count: number): string => (count > 1 ? ` The same goes for ${count - 1} more.` : '');

export function testValue(lens: Lens, element: Element, read: string): Difference[] {
  const seen = seenText(lens, element);
  return gist(read) === gist(seen)
    ? []
    : [{ text: `The tool reads ${quote(read)} where the page shows ${quote(seen)}.` }];
}

function testColumn(
  lens: Lens,
  rows: Element[],
  { draft, extractor, shows }: Field,
  field: number,
): Difference[] {
  const wrong = shows ? rows.filter((row) => !agrees(row, lens.read(row, extractor), shows(row))) : [];
  const [first] = wrong;
  if (!first) return [];
  const both = `${draft.name} reads ${quote(lens.read(first, extractor))} where the page shows ${quote(shows!(first))}`;
  return [{ field, text: `In row #${rows.indexOf(first)}, ${both}.${others(wrong.length)}` }];
}

/** Text that rows show and no field returns. What every row says is a caption. */
function testCoverage(lens: Lens, rows: Element[], fields: Field[]): Difference[] {
  const shown = rows.map((row) => seenPieces(lens, row, `${BUTTON},svg`));
  const isCaption = (piece: string): boolean => shown.every((pieces) => pieces.includes(piece));
  const missed = rows.flatMap((row, at) => {
    const read = gist(fields.map(({ extractor }) => lens.read(row, extractor)).join());
    const piece = shown[at]!.find(
      (one) => /[\p{L}\p{N}]/u.test(one) && !read.includes(gist(one)) && !isCaption(one),
    );
    return piece ? [`Row #${at} shows ${quote(piece)}, which no field reads.`] : [];
  });
  return missed.slice(0, 1).map((text) => ({ text: text + others(missed.length) }));
}

export function testList(lens: Lens, { all, table }: RowSet, fields: Field[]): Difference[] {
  const shown = table?.rows ?? renderedAmong(all);
  const tested = shown.slice(0, ROWS_TESTED);
  const columns = Number(table?.element.ariaColCount);
  const drawn = table?.grid.headers.at(-1)?.filter(Boolean).length ?? 0;
  const notes = [
    all.length !== shown.length && `The tool finds ${all.length} rows where the page shows ${shown.length}.`,
    columns > drawn && `The table has ${columns} columns, and draws only ${drawn} of them at this width.`,
  ];
  return [
    ...notes.flatMap((text) => (text ? { text } : [])),
    ...fields.flatMap((field, at) => testColumn(lens, tested, field, at)),
    ...(table ? [] : testCoverage(lens, tested, fields)),
  ];
}

/** A key that two rows share names neither. */
function testKeys(lens: Lens, { component, key }: TargetPart): Difference[] {
  if (key?.kind !== 'row') return [];
  const extractor = extractorFor(lens, component, key.field);
  const values = lens
    .select(component.selector)
    .slice(0, ROWS_TESTED)
    .filter(isRendered)
    .map((row) => lens.read(row, extractor));
  const shared = values.find((value, at) => value && values.indexOf(value) < at);
  return shared
    ? [{ text: `Several rows have the ${key.field.name} ${quote(shared)}, so a call for that is refused.` }]
    : [];
}

export function testTarget(lens: Lens, element: Element, parts: TargetPart[]): Difference[] {
  if (parts.some(({ key }) => key?.value.includes(MASK)) || !isRendered(element)) return [];
  if (parts.some(({ index }) => index !== undefined)) {
    return [{ text: 'The row shows nothing to know it by, so the tool takes the row in the same place.' }];
  }
  const args: Args = Object.fromEntries(parts.map(({ key }, at) => [`v${at}`, key?.value ?? '']));
  const toPart = ({ component, key }: TargetPart, at: number): Part => ({
    locators: [component.selector],
    preds: key && [
      {
        extractor: extractorFor(lens, component, key.field),
        op: key.partial ? '*=' : '=',
        value: `{{v${at}}}`,
      },
    ],
  });
  const found = lens.find({ parts: parts.map(toPart) }, args);
  const { name } = parts.at(-1)!.component;
  if (!found.includes(element)) return [{ text: `The query for ${name} does not find what you acted on.` }];
  if (found.length > 1)
    return [{ text: `The query for ${name} finds ${found.length} elements, so the step is refused.` }];
  return testKeys(lens, parts[0]!);
}
