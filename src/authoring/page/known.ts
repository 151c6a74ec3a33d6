/** Finds the corpus's own components for an element, so that none is made twice. */
import type { Extractor } from '../../ir/types';
import { extractorOf } from '../readings';
import type {
  ComponentDraft,
  ComponentRef,
  FieldDraft,
  KnownComponent,
  Reading,
  SelectorChoice,
} from '../types';
import type { Lens } from './lens';

const pathOf = ({ ancestors, name }: ComponentRef): string => [...ancestors, name, ''].join('\n');

function isBelow(component: ComponentRef, ancestor: ComponentRef): boolean {
  return component.view === ancestor.view && pathOf(component).slice(0, -1).startsWith(pathOf(ancestor));
}

/** The row that a component must be a child of. */
export interface Within {
  element: Element;
  component: ComponentDraft;
}

/** Of the components that match the element and pass the test, the one with the most properties. */
export function knownFor(
  lens: Lens,
  element: Element,
  accepts: (matches: Element[]) => boolean,
  within?: Within,
): KnownComponent | undefined {
  const parent = within?.component.known;
  const fits = (component: KnownComponent): boolean => {
    if (within && !(parent && isBelow(component, parent))) return false;
    const found = lens.matchesOf(component, within?.element);
    return found.includes(element) && accepts(found);
  };
  return lens.known.filter(fits).sort((a, b) => b.properties.length - a.properties.length)[0];
}

export function reuse({ name, ancestors, view, locators }: KnownComponent): ComponentDraft {
  return { name, selector: locators.join(', '), known: { name, ancestors, view } };
}

export function draft(name: string, { selector, unstable }: SelectorChoice): ComponentDraft {
  return { name, selector, unstable };
}

export function propertiesOf(lens: Lens, { known }: ComponentDraft): KnownComponent['properties'] {
  const isIt = (component: KnownComponent): boolean =>
    component.view === known?.view && pathOf(component) === pathOf(known!);
  return (known && lens.known.find(isIt)?.properties) ?? [];
}

/** The component's own property that reads this way, or a new one. */
export function ownField(lens: Lens, component: ComponentDraft, name: string, reading: Reading): FieldDraft {
  const wanted = JSON.stringify(extractorOf({ reading }));
  const known = propertiesOf(lens, component).find(({ extractor }) => JSON.stringify(extractor) === wanted);
  return known ? { name: known.name } : { name, reading };
}

/** How a field of a component is read, whether the corpus has it or not. */
export function extractorFor(lens: Lens, component: ComponentDraft, field: FieldDraft): Extractor {
  if (field.reading) return extractorOf(field);
  return propertiesOf(lens, component).find(({ name }) => name === (field.property ?? field.name))!.extractor;
}
