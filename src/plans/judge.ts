/** Decides whether an envelope is what a step expects. A check that cannot tell does not hold. */
import type { Cell, Cells, Test } from '../compiler/plan/model';
import { some } from '../ir/some';
import type { Envelope, Row } from '../ir/types';

export interface Miss {
  expected: string;
  got: string;
}

const SHOWN_LENGTH = 300;

const show = (value: unknown): string => JSON.stringify(value) ?? 'nothing';
const items = (count: number): string => `${count} ${count === 1 ? 'item' : 'items'}`;

/** Only after masking, or the end of a secret could be cut off and the rest not be found. */
export const clip = (text: string): string =>
  text.length > SHOWN_LENGTH ? `${text.slice(0, SHOWN_LENGTH).toWellFormed()}…` : text;

/** A negative index counts from the end of a list. */
export const valueAt = (data: unknown, path: string[]): unknown =>
  path.reduce<unknown>((part, key) => {
    if (Array.isArray(part)) return part.at(Number(key));
    return typeof part === 'object' && part && Object.hasOwn(part, key) ? (part as Row)[key] : undefined;
  }, data);

const textOf = (value: unknown): string => String(value).normalize();

/** By their text, since a field with no `type` reads `"2"` and `"true"`. */
const isSame = (got: unknown, expected: Cell): boolean =>
  got == null || expected === null ? (got ?? null) === expected : textOf(got) === textOf(expected);

const sameCells = (row: Row, cells: Cells): number =>
  Object.entries(cells).filter(([name, cell]) => isSame(valueAt(row, [name]), cell)).length;

const fits = (row: Row, cells: Cells): boolean => sameCells(row, cells) === Object.keys(cells).length;

export function describeCheck(check: Test): string {
  const subject = check.path[0] === 'items' ? 'list' : check.path.join('.');
  switch (check.test) {
    case 'is':
    case 'equals':
      return `${subject} is ${show(check.expected)}`;
    case 'contains':
      return `${subject} contains ${show(check.expected)}`;
    case 'absent':
      return `${subject} is ${check.expected ? '' : 'not '}empty`;
    case 'length':
      return `${subject} has ${items(check.expected)}`;
    case 'min':
      return `${subject} has at least ${items(check.expected)}`;
    case 'includes':
      return `${subject} has an item ${show(check.expected)}`;
    case 'excludes':
      return `${subject} has no item ${show(check.expected)}`;
    case 'first':
      return `${subject} starts with ${show(check.expected)}`;
  }
}

/** The rows most like the expected one come first, with only the fields that were compared. */
function nearest(rows: Row[], cells: Cells): string {
  const compared = (row: Row): string =>
    show(Object.fromEntries(Object.keys(cells).map((name) => [name, row[name]])));
  const ranked = rows.toSorted((a, b) => sameCells(b, cells) - sameCells(a, cells));
  return rows.length ? `${items(rows.length)}: ${some(ranked, compared, 3)}` : items(0);
}

/** What was got, if it is not what was expected. */
function listMiss(check: Test, rows: Row[], isCutShort: boolean): string | false {
  const cutShort = isCutShort && `a list that was cut short at ${items(rows.length)}`;
  switch (check.test) {
    case 'length':
      return cutShort || (rows.length !== check.expected && items(rows.length));
    case 'min':
      return rows.length < check.expected && items(rows.length);
    case 'includes':
      return !rows.some((row) => fits(row, check.expected)) && nearest(rows, check.expected);
    case 'first':
      return !(rows[0] && fits(rows[0], check.expected)) && (rows[0] ? show(rows[0]) : items(0));
    default: {
      const found = rows.find((row) => fits(row, check.expected as Cells));
      return found ? show(found) : cutShort;
    }
  }
}

function missOf(check: Test, envelope: Envelope): string | false {
  const got = valueAt(envelope, check.path);
  switch (check.test) {
    case 'is':
      return Boolean(got) !== check.expected && show(Boolean(got));
    case 'equals':
      return !isSame(got, check.expected) && show(got);
    case 'contains': {
      const part = textOf(check.expected ?? '');
      if (!part) return 'nothing to look for, since the expected text is empty';
      return (got == null || !textOf(got).includes(part)) && show(got);
    }
    case 'absent':
      return ((got ?? '') === '') !== check.expected && show(got);
    default:
      return Array.isArray(got) ? listMiss(check, got, Boolean(envelope.truncated)) : 'no list';
  }
}

/** The check's placeholders have been filled in. */
export function judge(check: Test, envelope: Envelope): Miss | undefined {
  const got = missOf(check, envelope);
  return got === false ? undefined : { expected: describeCheck(check), got };
}
