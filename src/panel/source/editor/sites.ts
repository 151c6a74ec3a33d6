/** The places in a file that stand for elements of the page: a tool's queries, and a corpus's components. */
import { Range, RangeSet, RangeValue, StateEffect, StateField, type Text } from '@codemirror/state';
import type { SourceIndex } from '../../../compiler/types';
import type { Lookup } from '../../../extension/inspector/commands';

export class QueryRange extends RangeValue {
  /** The same for equal lookups, so that a count outlives a compile. */
  readonly key: string;

  constructor(
    readonly label: string,
    readonly lookup: Lookup,
    readonly view: SourceIndex['views'][number] | undefined,
  ) {
    super();
    this.key = JSON.stringify(lookup);
  }
}

export function sitesIn(doc: Text, file: string, index: SourceIndex): RangeSet<QueryRange> {
  const views = new Map(index.views.toReversed().map((view) => [view.name, view]));
  const toolViews = new Map(index.tools.map(({ name, view }) => [name, view]));
  const ranges: Range<QueryRange>[] = [];
  for (const { query, position, text, tool } of index.queries) {
    if (!query || position.file !== file) continue;
    const site = new QueryRange(text, { query }, views.get(toolViews.get(tool) ?? ''));
    ranges.push(site.range(position.offset, position.offset + position.length));
  }

  // A definition that is referred to several times stands for all of its uses.
  const components = index.components.filter(({ position }) => position.file === file);
  for (const [offset, uses] of Map.groupBy(components, ({ position }) => position.offset)) {
    const locators = [...new Set(uses.flatMap((use) => use.locators))];
    if (!locators.length) continue;
    const line = doc.lineAt(offset);
    const next = doc.line(Math.min(line.number + 1, doc.lines));
    const view = uses.length === 1 ? views.get(uses[0]!.view ?? '') : undefined;
    const site = new QueryRange(uses[0]!.name, { query: { parts: [{ locators }] } }, view);
    ranges.push(site.range(offset, (/^\s*selector:/.test(next.text) ? next : line).to));
  }
  return RangeSet.of(ranges, true);
}

export const setSites = StateEffect.define<RangeSet<QueryRange>>();

export const sites = StateField.define<RangeSet<QueryRange>>({
  create: () => RangeSet.empty,
  update: (known, { changes, effects }) =>
    effects.find((effect) => effect.is(setSites))?.value ?? known.map(changes),
});
