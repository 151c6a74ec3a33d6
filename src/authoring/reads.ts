/** From a picked element to components, and to what a tool returns. */
import type { DraftView, LayerDraft, ToolYaml } from './layer-draft';
import { writeQuery } from './queries';
import type { Difference, Picked, PickedList } from './types';
import { PAGE_VERB } from './views';
import { capitalize, freeName, kindOf, plural, snakeCase, wordsOf } from './words';

/** What was picked, and how the user wants it read. */
export interface Selection {
  picked: Picked;
  asList: boolean;
  /** Positions in the list's fields. */
  omitted: number[];
  allPages: boolean;
  /** More values, which make the result one object. */
  others: Picked[];
}

export function selectionOf(picked: Picked): Selection {
  const omitted = picked.list?.fields.flatMap(({ isExtra }, at) => (isExtra ? at : [])) ?? [];
  return { picked, asList: picked.list !== undefined, omitted, allPages: false, others: [] };
}

export const listOf = ({ picked, asList }: Selection): PickedList | undefined =>
  asList ? picked.list : undefined;

/** What testing the selection against the page showed. */
export function differencesOf(selection: Selection): Difference[] {
  const { picked, omitted, others } = selection;
  const inList = listOf(selection)?.differences.filter(({ field }) => !omitted.includes(field!));
  return inList ?? [picked, ...others].flatMap(({ differences }) => differences);
}

export interface Read {
  /** As the tool layer writes it. */
  returns: Record<string, unknown>;
  query: string;
  /** The name and the description of a tool that only reads this. */
  toolName: string;
  description: string;
}

/** What a list is of: `['flow', 'nodes']`. */
export function pluralOf({ component }: PickedList, view: DraftView): string[] {
  const words = wordsOf(kindOf(component.name, view.name));
  return words.length ? words.with(-1, plural(words.at(-1)!)) : ['rows'];
}

function addList(
  draft: LayerDraft,
  view: DraftView,
  list: PickedList,
  { omitted, allPages }: Selection,
): Read {
  const row = draft.component(view, list.component);
  const fields = Object.fromEntries(
    list.fields
      .filter((_, at) => !omitted.includes(at))
      .map((field) => [field.name, draft.property(view, row, field)]),
  );
  const many = pluralOf(list, view);
  const query = draft.pathTo(row).join(' ');
  const more = allPages && list.pager && { more: { click: writeQuery(draft, view, [list.pager]) } };
  return {
    returns: { list: { rows: query, fields, ...more } },
    query,
    toolName: ['list', ...many].join('_'),
    description: `List the ${many.join(' ')}${more ? ', from every page' : ''}.`,
  };
}

function addValue(draft: LayerDraft, view: DraftView, picked: Picked): Read {
  const component = draft.component(view, picked.component);
  const words = wordsOf(component.name);
  const query = draft.pathTo(component).join(' ');
  return {
    returns: { value: { query, property: draft.property(view, component, picked.field) } },
    query,
    toolName: ['get', ...words].join('_'),
    description: `Read the ${words.join(' ')}.`,
  };
}

function addObject(draft: LayerDraft, view: DraftView, values: Picked[]): Read {
  const reads = values.map((picked) => addValue(draft, view, picked));
  const object: Record<string, unknown> = {};
  for (const [at, { returns }] of reads.entries()) {
    const name =
      snakeCase(values[at]!.component.name.replace(/(?<=.)(Field|Text|Checkbox|Select)$/, '')) || 'value';
    object[freeName(name, (one) => one in object, '_')] = returns.value;
  }
  const words = wordsOf(view.name).filter(
    (word, at, all) => at > 0 || all.length < 2 || !PAGE_VERB.test(word),
  );
  return {
    returns: { object },
    query: reads[0]!.query,
    toolName: ['get', ...words].join('_'),
    description: `Read the ${words.join(' ')}.`,
  };
}

export function addRead(draft: LayerDraft, view: DraftView, selection: Selection): Read {
  const { picked, others } = selection;
  const list = listOf(selection);
  if (list) return addList(draft, view, list, selection);
  return others.length ? addObject(draft, view, [picked, ...others]) : addValue(draft, view, picked);
}

export function readTool(draft: LayerDraft, view: DraftView, read: Read): ToolYaml {
  const { toolName, description, returns } = read;
  return { name: draft.freeToolName(toolName), description, ensure_view: view.name, returns };
}

export const sentenceOf = (toolName: string): string => `${capitalize(wordsOf(toolName).join(' '))}.`;
