/** Turns an element that was acted on into a query: components, and what tells their matches apart. */
import { clip, closest, contains, isRendered, matches, parentOf, ownText } from '../../engine/dom';

import { extractorOf } from '../readings';
import type { Key, Reading, RecordedTarget, TargetPart } from '../types';
import { isHandWritten, nameWords, pascalCase, wordsOf } from '../words';
import { componentFor, controlPart } from './control';
import { testTarget } from './differences';
import { featuresOf } from './features';
import type { Field } from './field';
import { isDistinct, keyField } from './fields';
import { CHECKBOX, CHOICE, CHOICE_GROUP, FIELD, ROW } from './kinds';
import { draft, knownFor, ownField, reuse } from './known';
import type { Lens } from './lens';
import { labelInRow, labelOf } from './names';
import { describeRows, findRow, type Row, type RowSet } from './rows';
import { selectorsFor } from './selectors';
import { hasShownHeaders } from './table';

/** More options than this are no enum. */
export const MAX_OPTIONS = 60;

interface Keyed {
  parts: TargetPart[];
  rows: RowSet;
  value: string;
}

function keyRows(lens: Lens, rows: RowSet, field: Field | undefined, above: TargetPart[] = []): Keyed {
  const { component, element, all } = rows;
  const value = field ? lens.read(element, field.extractor) : '';
  const part: TargetPart = field
    ? {
        component,
        key: {
          kind: 'row',
          field: field.draft,
          value,
          isColumn: rows.table && hasShownHeaders(rows.table.grid),
        },
      }
    : { component, index: all.indexOf(element) };
  return { parts: [...above, part], rows, value };
}

/** The row by its key. If rows elsewhere have the same key, also the row that it is in. */
function rowParts(lens: Lens, row: Row): Keyed {
  const rows = describeRows(lens, row);
  const field = keyField(lens, rows);
  const isEnough = field && isDistinct(lens, field, rows) && !rows.component.unstable;
  const outerRow = isEnough ? undefined : findRow(lens, parentOf(row.element));
  if (!outerRow) return keyRows(lens, rows, field);
  const outer = rowParts(lens, outerRow);
  const inner = describeRows(lens, row, outer.rows);
  return keyRows(lens, inner, keyField(lens, inner), outer.parts);
}

/** As `delete[ada]` is, in the row of the user ada. */
function isNamedForRow(lens: Lens, element: Element, row: Row): boolean {
  const [, key] = /\[(.+)\]$/.exec(element.getAttribute('name') ?? '') ?? [];
  const isKey = (cell: Element): boolean => lens.read(cell) === key;
  return Boolean(key && row.table && matches(element, CHECKBOX) && lens.children(row.element).some(isKey));
}

/** Whether a control is one of a kind, as in a form whose lines only look like rows. */
function standsAlone(lens: Lens, element: Element, row: Row): boolean {
  if (isNamedForRow(lens, element, row)) return false;
  const rowWords = wordsOf(lens.read(row.element));
  const isField = matches(element, `${FIELD},${CHECKBOX}`);
  const [label] = lens.shown('label', row.element);
  const leadsWithLabel = label && lens.read(row.element).startsWith(lens.read(label));
  if (leadsWithLabel && matches(element, FIELD) && !matches(row.element, ROW)) return true;
  return featuresOf(element).some(({ basis, selector, text }) => {
    if (!/^(id|name)$/.test(basis) && !selector.startsWith('[placeholder')) return false;
    if (/\d/.test(text) || lens.shown(selector).length > 1) return false;
    const echoesRow = wordsOf(text).some((word) => rowWords.includes(word));
    if (!isField)
      return (
        row.sample.length > 1 &&
        wordsOf(text).every((word) => !rowWords.includes(word) || wordsOf(lens.read(element)).includes(word))
      );
    return row.sample.length > 1 || echoesRow || !matches(row.element, ROW);
  });
}

/** The row that an element is a part of. */
export function rowAround(lens: Lens, element: Element): Row | undefined {
  const row = findRow(lens, element);
  return row && (row.element === element || !standsAlone(lens, element, row)) ? row : undefined;
}

/** A radio button, or the label that stands in for a hidden one. */
function radioOf(element: Element): HTMLInputElement | undefined {
  const control = ((element as HTMLLabelElement).control ?? element) as HTMLInputElement;
  return matches(control, 'input[type=radio]') ? control : undefined;
}

function choicesBeside(lens: Lens, element: Element, group: Element | null): Element[] {
  const radio = radioOf(element);
  if (!radio) {
    const twins = `[role="${CSS.escape(element.getAttribute('role')!)}"]`;
    return lens.select(twins, group ?? parentOf(element)!);
  }
  const radios = (lens.select('input[type=radio]') as HTMLInputElement[]).filter(
    ({ name, form }) => name === radio.name && form === radio.form,
  );
  return radio === element ? radios : radios.flatMap((one) => one.labels?.[0] ?? []);
}

function choiceField(lens: Lens, rows: RowSet): Field | undefined {
  const { element, component, all } = rows;
  const own = (name: string, reading: Reading): Field => ({
    draft: ownField(lens, component, name, reading),
    extractor: extractorOf({ reading }),
  });
  if (matches(element, 'input')) {
    // A label such as "Express, $12" changes where the value does not.
    const isLabelSteady = all.every((one) => /^\D{1,30}$/.test(lens.read(one)));
    const value = lens.read(element, 'value_attribute');
    if (!isLabelSteady && value !== 'on' && isHandWritten(value)) return own('value', 'value_attribute');
  } else if ([element, ...lens.select('*', element)].filter(ownText).length > 1) {
    return keyField(lens, rows);
  }
  return lens.read(element) ? own('label', 'text') : undefined;
}

function choicePart(lens: Lens, element: Element): TargetPart | undefined {
  const container = closest(element, (one) => matches(one, CHOICE_GROUP));
  const all = choicesBeside(lens, element, container);
  const members = new Set(all);
  const accepts = (found: Element[]): boolean =>
    new Set(found).isSupersetOf(members) && found.every((one) => members.has(one) || !isRendered(one));
  const group = (container && labelOf(lens, container)) || radioOf(element)?.name || '';
  const known = knownFor(lens, element, accepts);
  const choices = selectorsFor(lens, element, {
    accepts,
    repeated: true,
    // A list that has been narrowed down to one does not show what its options have in common.
    allows: ({ basis }, owner) =>
      owner !== element || all.length > 1 || /^(role|name|class|tag)$/.test(basis),
    // Another menu may be the open one next time, so a selector within this one is worth more.
    penalty: (selector) => (/ |\[name|^\[data-/.test(selector) ? 0 : 10),
  });
  const isCommand = element.getAttribute('role') === 'menuitem';
  const name = pascalCase([...nameWords(group), isCommand ? 'menu' : '', isCommand ? 'item' : 'option']);
  const component = known ? reuse(known) : draft(name, choices[0]!);
  const sample = [element, ...all.filter((one) => one !== element).slice(0, MAX_OPTIONS)];
  const field = choiceField(lens, { element, sample, all, component, choices });
  if (!field) return undefined;
  const offered = all.filter((one) => !matches(one, ':disabled,[aria-disabled=true]'));
  const key: Key = {
    kind: isCommand ? 'command' : 'choice',
    field: field.draft,
    value: lens.read(element, field.extractor),
    options: offered.length > MAX_OPTIONS ? undefined : offered.map((one) => lens.read(one, field.extractor)),
    group,
    isRadio: radioOf(element) !== undefined || element.role === 'radio',
  };
  return { component, key };
}

/** `showsValue` is for a control whose text is what was last chosen in it, and so is no way to know it. */
export function targetFor(lens: Lens, element: Element, showsValue = false): RecordedTarget {
  const label = labelOf(lens, element);
  const own = (rows?: RowSet, data?: string): TargetPart =>
    showsValue
      ? { component: componentFor(lens, element, rows, data) }
      : controlPart(lens, element, rows, data);
  const tested = (parts: TargetPart[], label: string): RecordedTarget => ({
    parts,
    label,
    tooltip: clip(lens.read(element, 'title')) || undefined,
    differences: testTarget(lens, element, parts),
  });
  // A table that lets a person select its records may call them options.
  const isChoice = matches(element, `:is(${CHOICE}):not(tr)`) || radioOf(element);
  const choice = isChoice ? choicePart(lens, element) : undefined;
  if (choice) return tested([choice], label);
  const row = rowAround(lens, element);
  if (!row || !contains(row.element, element)) return tested([own()], label);
  const { parts, rows, value } = rowParts(lens, row);
  const inner = rows.element === element ? [] : [own(rows, value)];
  return tested(
    [...parts, ...inner],
    inner.length ? labelInRow(lens, element, value, label) : label.replace(value, '').trim(),
  );
}
