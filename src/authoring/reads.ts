/** From a picked element to components, and to what a tool returns. */
import type { DraftView, LayerDraft, ToolYaml } from './layer-draft';
import type { Picked, PickedList } from './types';
import { capitalize, plural, wordsOf } from './words';

export interface Read {
  /** As the tool layer writes it. */
  returns: Record<string, unknown>;
  query: string;
  /** The name and the description of a tool that only reads this. */
  toolName: string;
  description: string;
}

export function addList(draft: LayerDraft, view: DraftView, list: PickedList): Read {
  const row = draft.component(view, list.component);
  const names = list.fields.map((field) => draft.property(view, row, field));
  if (list.control) draft.component(view, list.control, row);
  const words = wordsOf(row.name);
  const many = words.length ? words.with(-1, plural(words.at(-1)!)) : ['rows'];
  const query = draft.pathTo(row).join(' ');
  return {
    returns: { list: { rows: query, fields: Object.fromEntries(names.map((name) => [name, name])) } },
    query,
    toolName: ['list', ...many].join('_'),
    description: `List the ${many.join(' ')}.`,
  };
}

export function addValue(draft: LayerDraft, view: DraftView, picked: Picked): Read {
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

export function readTool(draft: LayerDraft, view: DraftView, read: Read): ToolYaml {
  const { toolName, description, returns } = read;
  return { name: draft.freeToolName(toolName), description, ensure_view: view.name, returns };
}

export const sentenceOf = (toolName: string): string => `${capitalize(wordsOf(toolName).join(' '))}.`;
