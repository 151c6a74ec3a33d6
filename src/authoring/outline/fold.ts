/** Tells which children of an element are rows of one kind, and folds all but the first. */
import { matches, member } from '../../engine/dom';
import { classesOf } from '../page/features';
import { ROW } from '../page/kinds';
import { CONTROLS } from './roles';
import type { Fold, Sketch } from './types';

/** A child, with what was found in it. */
export interface Branch {
  element?: Element;
  sketches: Sketch[];
}

/** From how many rows a list is folded, and how many stay. Each item of a menu is worth seeing. */
const RECORDS = { from: 4, kept: 2 };
const SECTIONS = { from: 9, kept: 1 };
const ITEMS = { from: 25, kept: 10 };
/** With more leaves than this, a row is more likely a part of the page than a record. */
const MAX_RECORD_LEAVES = 30;

function leavesOf(sketches: Sketch[], leaves: Sketch[] = []): Sketch[] {
  for (const sketch of sketches) {
    if (!sketch.children.length || CONTROLS.has(sketch.role)) leaves.push(sketch);
    leavesOf(sketch.children, leaves);
  }
  return leaves;
}

/** The lines of a form look alike, but each has a field of its own. */
function fieldName({ element }: Sketch): string {
  if (!matches(element, 'input,select,textarea')) return '';
  const isToggle = matches(element, '[type=checkbox],[type=radio]');
  const name =
    element.getAttribute('name') ?? (isToggle ? '' : (element.getAttribute('aria-label') ?? element.id));
  // An id that a framework counts up says nothing of what the field is for.
  return element.hasAttribute('name') || matches(element, 'tr *') ? name.replace(/\d+/g, '') : name;
}

interface Row {
  branch: Branch;
  leaves: Sketch[];
}

function kindOf(element: Element, leaves: Sketch[]): string {
  const controls = leaves.filter(({ role }) => CONTROLS.has(role)).map((one) => one.role + fieldName(one));
  const isHeader = element.localName === 'tr' && !element.querySelector('td');
  const look = matches(element, `${ROW},article`)
    ? isHeader
    : [element, element.firstElementChild].map((one) => one && member(one, 'localName') + classesOf(one)[0]);
  return [member(element, 'localName'), look, leaves.length > 1, ...new Set(controls.sort())].join();
}

function limitsFor(rows: Row[], isInMenu: boolean): typeof RECORDS {
  const { leaves, branch } = rows[0]!;
  if (rows.some((row) => row.leaves.length > MAX_RECORD_LEAVES)) return SECTIONS;
  if (matches(branch.element!, 'tr,[role=row]')) return RECORDS;
  return isInMenu || leaves.length === 1 ? ITEMS : RECORDS;
}

function asRow({ branch }: Row): Sketch {
  const [first, second] = branch.sketches;
  if (second || (first!.element !== branch.element && first!.children.length))
    branch.sketches = [{ role: 'row', element: branch.element!, children: branch.sketches }];
  return branch.sketches[0]!;
}

export function foldRows(list: Element, branches: Branch[], isInMenu: boolean): void {
  const filled = branches.filter(({ element, sketches }) => element && sketches.length);
  if (filled.length < 2 && !matches(list, 'ul,ol')) return;
  const kinds = new Map<string, Row[]>();
  for (const branch of filled) {
    const row = { branch, leaves: leavesOf(branch.sketches) };
    const kind = kindOf(branch.element!, row.leaves);
    if (!kinds.get(kind)?.push(row)) kinds.set(kind, [row]);
  }
  for (const rows of kinds.values()) {
    const element = rows[0]!.branch.element!;
    // Cells are columns, however alike they are.
    if (matches(element, 'td,th,[role$=cell],[role=columnheader]')) continue;
    const limits = limitsFor(rows, isInMenu);
    const isList = rows.length > 2 || matches(element, `${ROW},article`);
    if (isList && limits === RECORDS) rows.forEach(asRow);
    if (rows.length < limits.from) continue;
    const fold: Fold = { list, hidden: rows.length - limits.kept };
    for (const row of rows.map(asRow).slice(limits.kept)) row.fold = fold;
  }
}
