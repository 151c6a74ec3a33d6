import type { Corpus } from './corpus/corpus';
import type { Component } from './corpus/model';
import { Report, toDiagnostic } from './diagnostics/report';
import type { ToolContext } from './layer/context';
import { Resolver } from './layer/resolve';
import { positionOf, SourceFile } from './source';
import type { Compilation, ComponentEntry, Position, SourceIndex } from './types';
import { keySpan, spanIn, type Text } from './yaml/nodes';

const positionIn = (text: Text): Position => positionOf(spanIn(text));

/** The part of a compilation that editors use. Nothing is worked out until they ask. */
export function editorSupport(corpus: Corpus, tools: ToolContext[]): Pick<Compilation, 'index' | 'query'> {
  const entries = new Map<Component, ComponentEntry>();
  let index: SourceIndex | undefined;

  function entryOf(component: Component): ComponentEntry {
    const { name, chain, view, locators, properties, definition } = component;
    const entry = entries.get(component) ?? {
      name,
      ancestors: chain.slice(0, -1),
      view: view?.name.value,
      locators,
      properties: Array.from(properties.values(), (property) => ({
        name: property.name.value,
        extractor: property.extractor,
        position: positionIn(property.name),
      })),
      position: definition.name ? positionIn(definition.name) : positionOf(keySpan(definition.node)),
    };
    entries.set(component, entry);
    return entry;
  }

  const buildIndex = (): SourceIndex => ({
    tools: tools.map(({ entry: { name, params = [], node }, view, stepSpans, itemNames }) => ({
      name: name?.value ?? '',
      view: view?.name.value,
      params: params.flatMap((param) =>
        param.name ? { name: param.name.value, position: positionIn(param.name) } : [],
      ),
      items: itemNames.map((item) => ({ name: item.value, position: positionIn(item) })),
      position: name ? positionIn(name) : positionOf(keySpan(node)),
      steps: stepSpans.map(positionOf),
    })),
    views: corpus.views.map(({ name, route }) => ({ name: name.value, route, position: positionIn(name) })),
    signals: Array.from(corpus.signals.values(), ({ name }) => ({
      name: name.value,
      position: positionIn(name),
    })),
    components: corpus.components.filter(({ name }) => name).map(entryOf),
    queries: tools.flatMap(({ entry, sites }) =>
      sites.map(({ role, step, path, text, query, components }) => ({
        tool: entry.name?.value ?? '',
        role,
        step,
        path,
        text: text.value,
        query,
        components: components.map(entryOf),
        position: positionIn(text),
      })),
    ),
  });

  return {
    index: () => (index ??= buildIndex()),
    query(value, viewName) {
      const report = new Report();
      const text: Text = {
        ...new SourceFile('query', value).span(0, value.length),
        kind: 'text',
        value,
        plain: true,
      };
      const view = viewName === undefined ? undefined : corpus.viewsByName.get(viewName);
      const { query, components } = new Resolver(corpus, report).query(text, view);
      // A fault in the corpus is shown on the query that depends on it.
      const diagnostics = report.diagnostics().map((diagnostic) => {
        if (diagnostic.file === text.file.path) return diagnostic;
        const message = `${diagnostic.message} (${diagnostic.file}:${diagnostic.line})`;
        return { ...toDiagnostic({ code: 'compile.query-ref', at: text, message }), code: diagnostic.code };
      });

      return { query, components: components.map(entryOf), diagnostics };
    },
  };
}
