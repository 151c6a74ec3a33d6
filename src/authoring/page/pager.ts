/** Finds the control that brings a list's next rows. */
import { contains, isRendered, matches, parentOf } from '../../engine/dom';
import type { TargetPart } from '../types';
import { controlPart } from './control';
import { COMMAND } from './kinds';
import type { Lens } from './lens';
import type { RowSet } from './rows';

const NEXT =
  /^(?:(?:go to |show )?(?:the )?(?:next|older)(?: page| posts| results)?\W*|(?:load|show) more\b.*)$/i;
const ARROW = /^[›>→»]$/;
/** A pager of numbers alone has its next page just after the current one. */
const AFTER_CURRENT = [
  '[aria-current="page"] + a',
  'li:has(> [aria-current="page"]) + li > a',
  ...['.this-page', '.current', '.active'].flatMap((current) => [`${current} + a`, `li${current} + li > a`]),
];
const LEVELS_SEARCHED = 8;

/** The commands in a box, less those in the rows, which may be thousands and are not entered. */
function commandsIn(lens: Lens, box: Element, rows: Set<Element>): Element[] {
  return lens
    .children(box)
    .filter((child) => !rows.has(child))
    .flatMap((child) => [...(matches(child, COMMAND) ? [child] : []), ...commandsIn(lens, child, rows)]);
}

function pagerIn(lens: Lens, box: Element, rows: Set<Element>): TargetPart | undefined {
  const controls = commandsIn(lens, box, rows).filter(isRendered);
  const says = (pattern: RegExp) => (one: Element) =>
    [lens.read(one), lens.read(one, 'title'), lens.read(parentOf(one)!, 'title')].some((text) =>
      pattern.test(text),
    );
  const next =
    controls.findLast((one) => matches(one, '[rel~=next]') || says(NEXT)(one)) ?? controls.find(says(ARROW));
  if (next) {
    const { component, key } = controlPart(lens, next);
    return { component: component.known ? component : { ...component, name: 'NextPage' }, key };
  }
  const isNumber = (one: Element): boolean => /^\d+$/.test(lens.read(one, 'inner_text'));
  const selector = AFTER_CURRENT.find(
    (one) => lens.shown(one).length === 1 && lens.shown(one, box).some(isNumber),
  );
  return selector ? { component: { name: 'NextPage', selector } } : undefined;
}

export function pagerOf(lens: Lens, { all, table }: RowSet): TargetPart | undefined {
  // A grid may hold its pager, so only a `<table>` is passed over whole.
  const rows = new Set(table?.element.localName === 'table' ? [table.element] : all);
  let box = parentOf(table?.element ?? all[0]!);
  for (let level = 0; box && level < LEVELS_SEARCHED; level++, box = parentOf(box)) {
    // Beyond this, a pager may be another table's.
    if (table && lens.shown('table:has(td)', box).some((one) => !contains(table.element, one))) break;
    const pager = pagerIn(lens, box, rows);
    if (pager) return pager;
  }
  return undefined;
}
