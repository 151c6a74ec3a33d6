import { basename, resolve } from 'node:path';
import { compile } from '../../compiler/compile';
import { decodeFile } from '../../compiler/decode';
import { formatDiagnostic } from '../../compiler/format-diagnostic';
import { readProject } from '../../compiler/read-project';
import type { Compilation, Diagnostic, LayerInfo, SourceFiles } from '../../compiler/types';
import type { IR } from '../../ir/types';
import { note, shortPath } from '../output';
import { folderReader, openFile } from './folder-reader';
import type { ProjectPath } from './target';

/** An app folder or an IR file, read and checked. */
export interface Project {
  /** Absent if any diagnostic is an error. */
  ir?: IR;
  info: LayerInfo;
  diagnostics: Diagnostic[];
  /** Why some plans were left out. These do not keep the IR from being made. */
  unreadPlans?: Diagnostic[];
  /** Absent for an IR file, and if a file could not be read. */
  source?: { files: SourceFiles; compilation: Compilation };
}

export type Built = Project & { ir: IR };

const NO_INFO: LayerInfo = { views: [], origins: [], journeys: [] };

export const errorsIn = (diagnostics: Diagnostic[]): Diagnostic[] =>
  diagnostics.filter(({ severity }) => severity === 'error');

async function loadIrFile(path: string): Promise<Project> {
  // The IR's schema is the heaviest thing that a build could load, and a folder has no use for it.
  const { loadIr } = await import('../../compiler/load-ir');
  const { text, diagnostics } = await decodeFile(await openFile(path), basename(path));
  return { info: NO_INFO, ...(text === undefined ? { diagnostics } : loadIr(text, basename(path))) };
}

/** `visit` hears of every path that the result depends on. */
export async function loadProject(
  { path, kind }: ProjectPath,
  visit?: (path: string) => void,
): Promise<Project> {
  if (kind !== 'folder') visit?.(path);
  if (kind === 'missing') throw new Error(`there is no such folder or file: ${path}`);
  if (kind === 'file') return loadIrFile(path);
  const { files, diagnostics, unreadPlans } = await readProject(folderReader(path, visit));
  if (errorsIn(diagnostics).length) return { info: NO_INFO, diagnostics };
  const compilation = compile(files, basename(path));
  const { ir, info } = compilation;
  return {
    ir,
    info,
    diagnostics: [...diagnostics, ...compilation.diagnostics],
    unreadPlans,
    source: { files, compilation },
  };
}

/** Gives diagnostics paths that can be opened from the working folder. */
export function located({ path, kind }: ProjectPath, diagnostics: Diagnostic[]): Diagnostic[] {
  return diagnostics.map((diagnostic) => ({
    ...diagnostic,
    file: shortPath(kind === 'file' ? path : resolve(path, diagnostic.file)),
  }));
}

export function printDiagnostics(target: ProjectPath, diagnostics: Diagnostic[]): void {
  for (const diagnostic of located(target, diagnostics)) note(formatDiagnostic(diagnostic));
}

export const buildFailure = (diagnostics: Diagnostic[]): string =>
  `build failed: ${errorsIn(diagnostics).length} error(s)`;

/** For the commands that cannot go on without an IR. */
export async function buildOrFail(target: ProjectPath): Promise<Built> {
  const { ir, ...project } = await loadProject(target);
  printDiagnostics(target, project.diagnostics);
  if (!ir) throw new Error(buildFailure(project.diagnostics));
  return { ir, ...project };
}
