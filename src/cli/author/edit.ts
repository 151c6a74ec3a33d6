/** The edits of a client that has no shell. One with errors, or that would show what is private, is not saved. */
import { isDeepStrictEqual } from 'node:util';
import { withTool } from '../../authoring/put-tool';
import { formatDiagnostic } from '../../compiler/format-diagnostic';
import { corpusPaths, layerPaths } from '../../compiler/paths';
import type { Diagnostic, SourceFiles } from '../../compiler/types';
import type { PrivacyRule } from '../../ir/types';
import type { Answer } from '../commands/answer';
import { save } from './save';
import type { Workbench } from './workbench';

const lacks = (rules: PrivacyRule[], rule: PrivacyRule): boolean =>
  !rules.some((one) => isDeepStrictEqual(one, rule));

const liftsPrivacy = (before: PrivacyRule[] = [], after: PrivacyRule[] = []): boolean =>
  before.some((rule) => rule.level !== 'unmask' && lacks(after, rule)) ||
  after.some((rule) => rule.level === 'unmask' && lacks(before, rule));

async function edit(bench: Workbench, files: SourceFiles, what: string): Promise<Answer> {
  const { ir, info, diagnostics } = bench.compile(files);
  const told = (ok: boolean, heading: string, all: Diagnostic[]): Answer => ({
    ok,
    data: { diagnostics: all },
    text: [heading, ...all.map(formatDiagnostic)].join('\n'),
  });
  if (!ir) return told(false, 'Nothing was written.', diagnostics);
  if (info.corpusFolder !== bench.requireSource().compilation.info.corpusFolder)
    throw new Error('only the user can move the corpus. Nothing was written');
  if (liftsPrivacy(bench.ir.privacy, ir.privacy))
    throw new Error('only the user can change or lift a privacy rule. Nothing was written');
  await save(bench, files);
  return told(true, `Wrote ${what}.`, diagnostics);
}

export function writeTool(bench: Workbench, yaml: string): Promise<Answer> {
  const source = bench.requireSource();
  const { name, files } = withTool(source.files, source.compilation, yaml);
  return edit(bench, files, name);
}

function ownPaths(bench: Workbench, paths: string[]): string[] {
  const { corpusFolder } = bench.requireSource().compilation.info;
  return [...layerPaths(paths), ...corpusPaths(corpusFolder!, paths)];
}

export function writeLayerFile(bench: Workbench, path: string, text: string): Promise<Answer> {
  const { files, compilation } = bench.requireSource();
  if (!Object.hasOwn(files, path) && /(^|\/)\.\.?\/|\\|\/\//.test(path))
    throw new Error('write the path plainly, as in .sightmap/views/home.yaml');
  if (!ownPaths(bench, [path]).length)
    throw new Error(`${path} is not a YAML file inside .sightkick/ or ${compilation.info.corpusFolder}/`);
  return edit(bench, { ...files, [path]: text }, path);
}

export function readLayerFile(bench: Workbench, path?: string): Answer {
  const { files } = bench.requireSource();
  const paths = ownPaths(bench, Object.keys(files));
  if (!path) return { data: { paths }, text: paths.join('\n') };
  if (!paths.includes(path)) throw new Error(`the layer has no file ${path} (files: ${paths.join(', ')})`);
  return { data: { text: files[path] }, text: files[path]! };
}
