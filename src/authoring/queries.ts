/** From the parts of a target to the text of a query, with the components and properties that it needs. */
import { formatQuery, type QueryPredicate } from '../compiler/query';
import type { Component, DraftView, LayerDraft } from './layer-draft';
import type { Key, TargetPart } from './types';

export type Test = Omit<QueryPredicate, 'property'>;

const asRecorded = (_: TargetPart, { value, partial }: Key): Test => ({ op: partial ? '*=' : '=', value });

export function writeQuery(
  draft: LayerDraft,
  view: DraftView,
  parts: TargetPart[],
  testFor: (part: TargetPart, key: Key, at: number) => Test = asRecorded,
): string {
  let parent: Component | undefined;
  const written = parts.flatMap((part, at) => {
    const component = draft.component(view, part.component, parent);
    const path = draft
      .pathTo(component, parent)
      .map((name) => ({ name, predicates: [] as QueryPredicate[] }));
    parent = component;
    if (part.key) {
      const property = draft.property(view, component, part.key.field);
      path.at(-1)!.predicates.push({ property, ...testFor(part, part.key, at) });
    }
    return path;
  });
  return formatQuery({ parts: written, index: parts.findLast(({ index }) => index !== undefined)?.index });
}
