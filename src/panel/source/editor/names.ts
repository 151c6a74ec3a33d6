/** Which names may stand at a place in a file. Completion lists them; go to definition looks one up. */
import { CORPUS_FILE } from '../../../compiler/format/corpus';
import { LAYER_FILE } from '../../../compiler/format/layer';
import { type Shape, shapeAt, type TextShape } from '../../../compiler/format/shape';
import { LAYER_FOLDER } from '../../../compiler/paths';
import type { Compilation, ComponentEntry, Position } from '../../../compiler/types';
import { type YamlContext, yamlContext } from './yaml-context';

export interface Name {
  label: string;
  detail?: string;
  isKey?: boolean;
  /** Higher is listed first. */
  boost?: number;
  locate?(): Position | undefined;
}

export interface Choices {
  /** The part of the name that stands before the cursor. */
  typed: string;
  names: Name[];
}

export interface Knowledge {
  file: string;
  compilation: Compilation;
}

function named<Entry extends { name: string; position: Position }>(
  entries: Entry[] = [],
  detailOf?: (entry: Entry) => string | undefined,
): Name[] {
  return entries.map((entry) => ({
    label: entry.name,
    detail: detailOf?.(entry),
    locate: () => entry.position,
  }));
}

function withoutRepeats(names: Name[]): Name[] {
  const seen = new Set<string>();
  return names.filter(({ label }) => !seen.has(label) && seen.add(label));
}

/** `before` is a query up to the cursor. */
export function namesInQuery(before: string, compilation: Compilation, view?: string): Choices | undefined {
  const outline = before.replace(/\[(?:"(?:\\.|[^"\\])*"|[^\]"])*\]/g, ' ');
  const [, parts = '', bracket, typed = ''] = /^([\w\s-]*?)(\[\s*)?([\w-]*)$/.exec(outline) ?? [];
  if (parts + (bracket ?? '') + typed !== outline) return undefined;
  const resolve = (text: string): ComponentEntry | undefined =>
    compilation.query(text, view).components.at(-1);
  const previous = parts.trim() ? resolve(parts) : undefined;
  if (bracket) return { typed, names: named(previous?.properties) };

  const isInside = ({ ancestors }: ComponentEntry): boolean => ancestors.includes(previous?.name ?? '');
  const inScope = compilation.index().components.filter((one) => !view || !one.view || one.view === view);
  const names = [...inScope.filter(isInside), ...inScope].map((component) => ({
    label: component.name,
    detail: component.locators.join(', '),
    boost: Number(isInside(component)),
    locate: () => resolve(`${parts} ${component.name}`)?.position,
  }));
  return { typed, names: withoutRepeats(names) };
}

/** The author's own keys in a path such as `tools returns list fields links fields href property`. */
const resultKeysIn = (path: string[]): string[] =>
  path.slice(path[2] === 'object' ? 3 : 4).filter((_, at) => at % 2 === 0);

function valuesFor(
  { role, values = [] }: TextShape,
  context: YamlContext,
  knowledge: Knowledge,
): Choices | undefined {
  const { path, text: typed, entryLine } = context;
  const { file, compilation } = knowledge;
  const index = compilation.index();
  const tool = index.tools.find(({ position }) => position.file === file && position.line >= entryLine);
  const [, param] = /\{\{\s*([\w.]*)$/.exec(typed) ?? [];
  if (param !== undefined && (role === 'query' || role === 'template')) {
    return { typed: param, names: named(tool && [...tool.items, ...tool.params]) };
  }
  if (role === 'query') return namesInQuery(typed, compilation, tool?.view);

  const views = (): Name[] => named(index.views, ({ route }) => route);
  const keys = resultKeysIn(path);
  const read = index.queries.findLast(
    (site) =>
      site.tool === tool?.name &&
      site.role === path[1] &&
      (site.path ?? []).every((key, at) => key === keys[at]),
  );
  const byRole: Partial<Record<string, () => Name[]>> = {
    view: views,
    signal: () => named(index.signals),
    tool: () => named(index.tools, ({ view }) => view),
    property: () => named(read?.components.at(-1)?.properties),
    component: () =>
      path[0] === 'signals'
        ? [...named(index.components), ...views()]
        : named(index.components.toSorted((a, b) => a.ancestors.length - b.ancestors.length)),
  };
  return { typed, names: withoutRepeats(byRole[role ?? '']?.() ?? values.map((label) => ({ label }))) };
}

/** The forms that one value may take. For a list, those of its items. */
function formsOf(shape: Shape | undefined): Shape[] {
  if (shape?.kind === 'either') return [shape.text, ...formsOf(shape.other)];
  return shape?.kind === 'list' ? formsOf(shape.of) : shape ? [shape] : [];
}

function keysOf(shape: Shape): Name[] {
  return Object.entries(shape.kind === 'map' ? shape.keys : {})
    .filter(([, { kind }]) => kind !== 'ignored')
    .map(([label, { description }], i) => ({ label, isKey: true, detail: description, boost: -i }));
}

/** `before` is the file's text up to the cursor. */
export function namesAt(before: string, knowledge: Knowledge): Choices | undefined {
  const context = yamlContext(before);
  if (!context) return undefined;
  const root = knowledge.file.startsWith(`${LAYER_FOLDER}/`) ? LAYER_FILE : CORPUS_FILE;
  const forms = formsOf(shapeAt(root, context.path));
  const [scalar] = context.takesValue ? forms : [];
  const values =
    scalar?.kind === 'text'
      ? valuesFor(scalar, context, knowledge)
      : {
          typed: context.text,
          names: scalar?.kind === 'boolean' ? [{ label: 'true' }, { label: 'false' }] : [],
        };
  return context.takesKey && values
    ? { ...values, names: [...values.names, ...forms.flatMap(keysOf)] }
    : values;
}

export function definitionAt(text: string, at: number, knowledge: Knowledge): Position | undefined {
  const end = at + /^[\w$.-]*/.exec(text.slice(at))![0].length;
  const choices = namesAt(text.slice(0, end), knowledge);
  return choices?.names.find(({ label, locate }) => locate && label === choices.typed)?.locate?.();
}
