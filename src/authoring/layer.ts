/** What authoring does to a layer as a whole. */
import { compile } from '../compiler/compile';
import type { Compilation, ComponentEntry, SourceFiles } from '../compiler/types';
import { applyAdditions } from './additions';
import { isQueryName, LayerDraft, sameComponent } from './layer-draft';
import type { KnownCorpus, RepairRequest, SelectorChoice } from './types';
import { withoutQuery } from './views';
import { pathAt, setValue, toYaml } from './yaml-edit';

/** The files of a layer that knows one view of a site, and nothing else yet. */
export function newLayer(name: string, url: string, keepsQuery = false): SourceFiles {
  const files = { '.sightkick/tools.yaml': toYaml({ version: 1, name, tools: [] }) };
  const draft = new LayerDraft(files, compile(files, name));
  draft.view({ url: keepsQuery ? url : withoutQuery(url) });
  return applyAdditions(files, draft.additions);
}

export function knownCorpus({ ir, index }: Compilation): KnownCorpus {
  const { views, components } = index();
  return {
    views: views.map(({ name, route }) => ({ name, route })),
    privacy: ir?.privacy,
    components: components
      .filter(({ name, ancestors }) => [name, ...ancestors].every(isQueryName))
      .map(({ name, ancestors, view, locators, properties }) => ({
        name,
        ancestors,
        view,
        locators,
        properties: properties.flatMap(({ name, extractor }) => (extractor ? [{ name, extractor }] : [])),
      })),
  };
}

export function repairRequest(compilation: Compilation, component: ComponentEntry): RepairRequest {
  const { components, queries } = compilation.index();
  const isChildOf = (child: ComponentEntry, parent: ComponentEntry): boolean =>
    child.ancestors.length > 0 &&
    sameComponent(parent, {
      view: child.view,
      name: child.ancestors.at(-1)!,
      ancestors: child.ancestors.slice(0, -1),
    });
  const children = components.filter((one) => isChildOf(one, component));
  const isToldApart = queries.some(({ query, components, role }) =>
    components.some(
      (one, at) =>
        sameComponent(one, component) && (query?.parts[at]?.preds || (role === 'returns' && children.length)),
    ),
  );
  return {
    parentLocators: components.find((one) => isChildOf(component, one))?.locators ?? [],
    childSelectors: children.map(({ locators }) => locators[0]!.slice(component.locators[0]!.length).trim()),
    repeated: isToldApart,
  };
}

/** Replaces a component's selector, and keeps its `stability` true to the new one. */
export function withSelector(
  files: SourceFiles,
  { position }: ComponentEntry,
  choice: SelectorChoice,
): SourceFiles {
  const text = files[position.file]!;
  const path = pathAt(text, position.offset);
  const changed = setValue(text, path, 'selector', choice.selector);
  return {
    ...files,
    [position.file]: setValue(changed, path, 'stability', choice.unstable ? 'unstable' : undefined),
  };
}
