/** Adds elements that were named by their refs to the corpus, and says how a tool would use each. */
import { isQueryName, type Component, type DraftView, type LayerDraft } from './layer-draft';
import { writeQuery } from './queries';
import { addRead, differencesOf, listOf, selectionOf } from './reads';
import type { ComponentDraft, Picked, Place, RecordedTarget } from './types';
import { withoutQuery } from './views';

export interface Wanted {
  picked: Picked;
  /** Set for a control. */
  target?: RecordedTarget;
  /** It is a control that holds nothing worth reading. */
  isCommand: boolean;
  name?: string;
  /** Takes the element itself, though it is in a list. */
  alone?: boolean;
}

export interface Mapping {
  /** Finds the element, or all the rows of its list. */
  query: string;
  /** What a tool would write to read it. */
  returns?: Record<string, unknown>;
  rows?: number;
  /** What it reads now, or its first row does. */
  sample?: Record<string, string>;
  /** Where a tool would get something other than what the page shows. */
  warnings: string[];
}

function named(component: ComponentDraft, name?: string): ComponentDraft {
  if (name === undefined || name === component.name) return component;
  if (!isQueryName(name)) throw new Error(`a query could not spell the name ${JSON.stringify(name)}`);
  if (component.known) throw new Error(`it cannot be named ${name}: the corpus has it as ${component.name}`);
  return { ...component, name };
}

function addReading(draft: LayerDraft, view: DraftView, picked: Picked, asList: boolean): Mapping {
  const selection = { ...selectionOf(picked), asList, allPages: true };
  const { query, returns } = addRead(draft, view, selection);
  const warnings = differencesOf(selection).map(({ text }) => text);
  const list = listOf(selection);
  if (!list) return { query, returns, sample: { [picked.field.name]: picked.value }, warnings };
  const cells = list.fields.flatMap(({ name }, at) =>
    selection.omitted.includes(at) ? [] : [[name, list.preview[0]?.[at] ?? ''] as const],
  );
  const placed = list.fields.filter(({ child }, at) => child?.unstable && !selection.omitted.includes(at));
  if (placed.length)
    warnings.push(
      `Found only by its place in the row, so test it on rows of every kind: ${placed.map(({ name }) => name).join(', ')}.`,
    );
  return { query, returns, rows: list.count, sample: Object.fromEntries(cells), warnings };
}

function addControl(draft: LayerDraft, view: DraftView, wanted: Wanted, target: RecordedTarget): Mapping {
  const { picked, isCommand, name, alone } = wanted;
  const last = target.parts.at(-1)!;
  const parts = target.parts.with(-1, { ...last, component: named(last.component, name) });
  const query = writeQuery(draft, view, parts);
  const warnings = target.differences?.map(({ text }) => text) ?? [];
  if (!alone && picked.list && parts.some(({ key }) => key?.kind === 'row')) {
    const list = addReading(draft, view, picked, true);
    return { ...list, query, warnings: [...warnings, ...list.warnings] };
  }
  if (isCommand) return { query, warnings };
  const owner = parts.reduce<Component | undefined>(
    (parent, { component }) => draft.component(view, component, parent),
    undefined,
  )!;
  const property = owner.properties.has(picked.field.name)
    ? picked.field.name
    : draft.property(view, owner, picked.field);
  return { query, sample: { [property]: picked.value }, warnings };
}

export function addMapping(draft: LayerDraft, wanted: Wanted): Mapping {
  const { picked, target, name, alone } = wanted;
  const view = viewFor(draft, picked);
  if (target) return addControl(draft, view, wanted, target);
  const list = alone ? undefined : picked.list;
  const renamed = list
    ? { list: { ...list, component: named(list.component, name) } }
    : { component: named(picked.component, name) };
  return addReading(draft, view, { ...picked, ...renamed }, list !== undefined);
}

/** A view may be told by its query, but a new one's `url` has none: it may hold what was typed. */
export const viewFor = (draft: LayerDraft, place: Place, typed?: string[]): DraftView =>
  draft.view(draft.findView(place.url) ? place : { ...place, url: withoutQuery(place.url) }, typed);
