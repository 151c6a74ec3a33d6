/** Gives a component a new selector for one page, without breaking it on others. */
import { isMap, isSeq, parseDocument, type YAMLMap } from 'yaml';
import { compile } from '../compiler/compile';
import type { ComponentEntry, Position, SourceFiles, SourceIndex } from '../compiler/types';
import { matchesRoute } from '../ir/route';
import { withSelector } from './layer';
import { sameComponent } from './layer-draft';
import type { SelectorChoice } from './types';
import { pathAt, toYaml } from './yaml-edit';

/** The other places where the same lines of the corpus stand for a component. */
export function otherUses({ components }: SourceIndex, component: ComponentEntry): ComponentEntry[] {
  const { file, offset } = component.position;
  return components.filter(
    (one) => one.position.file === file && one.position.offset === offset && !sameComponent(one, component),
  );
}

function mapAt(
  files: SourceFiles,
  { file, offset }: Position,
): { map: YAMLMap; value: Record<string, unknown> } {
  const document = parseDocument(files[file]!, { merge: true });
  const map = document.getIn(pathAt(files[file]!, offset), true) as YAMLMap;
  return { map, value: map.toJS(document) as Record<string, unknown> };
}

/** Writes `definition` in place of the `$ref` to it in the list of `holder`, if there is one. */
function expandRef(
  files: SourceFiles,
  holder: Position,
  key: string,
  { name, position }: ComponentEntry,
): SourceFiles | undefined {
  const list = mapAt(files, holder).map.get(key);
  if (!isSeq(list)) return undefined;
  const ref = list.items.find((item): item is YAMLMap => isMap(item) && item.get('$ref') === name);
  if (!ref) return undefined;
  const text = files[holder.file]!;
  const from = ref.range![0];
  const to = text.slice(0, ref.range![1]).trimEnd().length;
  const indent = ' '.repeat(from - text.lastIndexOf('\n', from) - 1);
  const copy = toYaml(mapAt(files, position).value, list.flow).trimEnd().replaceAll('\n', `\n${indent}`);
  return { ...files, [holder.file]: text.slice(0, from) + copy + text.slice(to) };
}

/** Expands the `$ref`s that lead to a component, outermost first, until no other place shares its lines. */
function withOwnCopy(
  files: SourceFiles,
  index: SourceIndex,
  wanted: ComponentEntry,
): [SourceFiles, ComponentEntry] {
  const names = [...wanted.ancestors, wanted.name];
  const lineage = names.map((name, depth) =>
    index.components.find((one) =>
      sameComponent(one, { name, view: wanted.view, ancestors: names.slice(0, depth) }),
    )!,
  );
  const component = lineage.at(-1)!;
  if (!otherUses(index, component).length) return [files, component];
  const view = index.views.find(({ name }) => name === wanted.view);
  for (const [depth, one] of lineage.entries()) {
    const holder = depth ? lineage[depth - 1] : view;
    const expanded = holder && expandRef(files, holder.position, depth ? 'children' : 'components', one);
    if (expanded) return withOwnCopy(expanded, compile(expanded, '').index(), wanted);
  }
  return [files, component];
}

/** Whether it is a view's, and the page at `url` is not that view. A tool may meet it on both. */
function isOffView({ views }: SourceIndex, { view }: ComponentEntry, url: string): boolean {
  const route = views.find(({ name }) => name === view)?.route;
  return route !== undefined && !matchesRoute(route, new URL(url));
}

/** `url` is the page on which it was picked. Off its own view, its old selector stays beside the new one. */
export function withRepair(
  files: SourceFiles,
  index: SourceIndex,
  component: ComponentEntry,
  choice: SelectorChoice,
  url: string,
): SourceFiles {
  const [copied, own] = withOwnCopy(files, index, component);
  const kept = isOffView(index, component, url) ? mapAt(copied, own.position).value.selector : [];
  return withSelector(copied, own, { ...choice, selector: [choice.selector, kept].flat().join(', ') });
}
