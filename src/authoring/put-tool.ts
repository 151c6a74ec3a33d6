/** Writes one tool into a layer as its author spelled it: in place of the tool of that name, or after the others. */
import { isMap, isSeq, parseDocument, type YAMLMap } from 'yaml';
import { compile } from '../compiler/compile';
import type { Compilation, SourceFiles } from '../compiler/types';
import { applyAdditions } from './additions';
import { LayerDraft, type ToolYaml } from './layer-draft';
import { pathAt } from './yaml-edit';

/** It may come as the one item of a list, or of `tools`, as it stands in a file. */
function toolIn(text: string): { name: string; lines: string[]; flow: string } {
  const document = parseDocument(text);
  const [error] = document.errors;
  if (error) throw new Error(`the tool is not valid YAML: ${error.message}`);
  const root: unknown = document.contents;
  const list = isMap(root) && root.has('tools') ? root.get('tools') : root;
  const map = isSeq(list) && list.items.length === 1 ? list.items[0] : list;
  const name: unknown = isMap(map) ? map.get('name') : undefined;
  if (!isMap(map) || typeof name !== 'string') throw new Error('give one tool, as a mapping with a "name"');
  const [from, to] = map.range!;
  const indent = new RegExp(`^ {0,${from - text.lastIndexOf('\n', from) - 1}}`);
  const lines = text.slice(from, to).trimEnd().split(/\r?\n/);
  return {
    name,
    lines: lines.map((line) => line.replace(indent, '')),
    flow: JSON.stringify(map.toJS(document)),
  };
}

export function withTool(
  files: SourceFiles,
  compilation: Compilation,
  text: string,
): { name: string; files: SourceFiles } {
  const { name, lines, flow } = toolIn(text);
  const placeIn = ({ index }: Compilation): { file: string; offset: number } | undefined =>
    index().tools.find((tool) => tool.name === name)?.position;
  let position = placeIn(compilation);
  if (!position) {
    const draft = new LayerDraft(files, compilation);
    draft.addTool({ name } as ToolYaml);
    files = applyAdditions(files, draft.additions);
    position = placeIn(compile(files, ''))!;
  }
  const old = files[position.file]!;
  const document = parseDocument(old);
  const path = pathAt(old, position.offset);
  const [from, to] = (document.getIn(path, true) as YAMLMap).range!;
  const newline = old.includes('\r\n') ? '\r\n' : '\n';
  const indent = ' '.repeat(from - old.lastIndexOf('\n', from) - 1);
  const isInFlow = (document.getIn(path.slice(0, -1), true) as YAMLMap).flow;
  const written = isInFlow ? flow : lines.map((line, at) => (at && line ? indent : '') + line).join(newline);
  const end = old.slice(0, to).trimEnd().length;
  return { name, files: { ...files, [position.file]: old.slice(0, from) + written + old.slice(end) } };
}
