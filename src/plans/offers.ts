/** The expectations that a run's result bears out. Those ticked are the ones likely to hold next time too. */
import type { Cell, Cells, Test } from '../compiler/plan/model';
import type { RunRecord } from '../ir/run';
import { isSecretName, MASK, maskUrlSecrets } from '../ir/secrets';
import type { Row, Tool } from '../ir/types';

export interface Offer {
  key: string;
  test: Test;
  isTicked: boolean;
}

type Unkeyed = Omit<Offer, 'key'>;

const MOST_ROWS = 3;
const MOST_FIELDS = 4;
/** A longer text is a page's prose, and not worth pinning. */
const LONGEST_TEXT = 200;

export const showsSecret = (value: unknown): boolean => {
  const text = JSON.stringify(value) ?? '';
  return text.includes(MASK) || maskUrlSecrets(text) !== text;
};

const mayWrite = (name: string, value: unknown): value is Cell =>
  !Array.isArray(value) && !isSecretName(name) && !showsSecret(value) && String(value).length <= LONGEST_TEXT;

/** `said` are the arguments so far. What repeats one of them is not the page's own, which may change. */
function textOffers(path: string[], name: string, value: unknown, said: string[]): Unkeyed[] {
  if ((value ?? '') === '') return [{ test: { path, test: 'absent', expected: true }, isTicked: false }];
  const isThere: Unkeyed = { test: { path, test: 'absent', expected: false }, isTicked: true };
  if (!mayWrite(name, value)) return [isThere];
  const equals: Unkeyed = {
    test: { path, test: 'equals', expected: value },
    isTicked: said.includes(String(value)),
  };
  if (equals.isTicked) return [equals];
  const part = said.findLast((text) => text.length > 2 && String(value).includes(text));
  return [part ? { test: { path, test: 'contains', expected: part }, isTicked: true } : isThere, equals];
}

function cellsOf(row: Row, isWanted: (value: Cell) => boolean): Cells {
  const entries = Object.entries(row).filter(([name, value]) => mayWrite(name, value) && isWanted(value));
  return Object.fromEntries(entries.slice(0, MOST_FIELDS)) as Cells;
}

function listOffers(path: string[], rows: Row[], said: string[], isWhole: boolean): Unkeyed[] {
  const echoes = rows
    .map((row) => cellsOf(row, (value) => typeof value === 'string' && value !== '' && said.includes(value)))
    .filter((cells) => Object.keys(cells).length)
    .sort((a, b) => Object.keys(b).length - Object.keys(a).length);
  const distinct = [...new Map(echoes.map((cells) => [JSON.stringify(cells), cells])).values()];
  const first = cellsOf(rows[0] ?? {}, (value) => value !== '' && value !== null);
  const offers: (Unkeyed | false)[] = [
    ...distinct
      .slice(0, MOST_ROWS)
      .map((expected, at): Unkeyed => ({ test: { path, test: 'includes', expected }, isTicked: at === 0 })),
    rows.length > 0 && !echoes.length && { test: { path, test: 'min', expected: 1 }, isTicked: true },
    isWhole && { test: { path, test: 'length', expected: rows.length }, isTicked: !rows.length },
    Object.keys(first).length > 0 && { test: { path, test: 'first', expected: first }, isTicked: false },
  ];
  return offers.filter((offer) => offer !== false);
}

/** A failure's message ends with the steps that had run, which an edit to the tool would change. */
function failureOffers(message = ''): Unkeyed[] {
  const expected = message
    .split(/\.? (?:Already run:|No earlier step had run)/)[0]!
    .split(MASK)[0]!
    .slice(0, LONGEST_TEXT);
  return expected.trim() ? [{ test: { path: ['message'], test: 'contains', expected }, isTicked: true }] : [];
}

function resultOffers({ envelope }: RunRecord, tool: Tool, said: string[]): Unkeyed[] {
  const { ok, message, skipped = false, value, items, data = {}, truncated } = envelope!;
  if (!ok) return failureOffers(message);
  const skip: Unkeyed = { test: { path: ['skipped'], test: 'is', expected: skipped }, isTicked: skipped };
  const fields = Object.entries(data).filter(
    ([name]) => tool.returns?.kind !== 'download' || name !== 'path',
  );
  return [
    ...(tool.guard ? [skip] : []),
    ...(value === undefined ? [] : textOffers(['value'], tool.name, value, said)),
    ...(items ? listOffers(['items'], items, said, !truncated) : []),
    ...fields.flatMap(([name, one]) =>
      Array.isArray(one)
        ? listOffers(['data', name], one, said, !truncated)
        : textOffers(['data', name], name, one, said),
    ),
  ];
}

export const offersFor = (run: RunRecord, tool: Tool, said: string[]): Offer[] =>
  resultOffers(run, tool, said).map((offer, at) => ({ ...offer, key: `${run.id} ${at}` }));
