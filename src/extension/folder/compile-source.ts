import { compile, type ParseCache } from '../../compiler/compile';
import type { Compilation, Diagnostic } from '../../compiler/types';
import { findConflicts } from './conflicts';
import type { LayerSource } from '../layer';

export const CONFLICT = 'source.conflict';

function conflictsIn(file: string, text: string): Diagnostic[] {
  return findConflicts(text).map(({ from }) => {
    const sourceLine = text.slice(from, text.indexOf('\n', from));
    return {
      severity: 'error',
      code: CONFLICT,
      message: 'these lines were changed in two places; choose which version to keep',
      file,
      line: text.slice(0, from).split('\n').length,
      column: 1,
      offset: from,
      length: sourceLine.length,
      sourceLine,
    };
  });
}

/** While there are conflicts they are the only diagnostics, since their markers confuse the rest. */
export function compileSource({ files, folderName }: LayerSource, cache?: ParseCache): Compilation {
  const compilation = compile(files, folderName, cache);
  const diagnostics = Object.entries(files).flatMap(([file, text]) => conflictsIn(file, text));
  return diagnostics.length ? { ...compilation, ir: undefined, diagnostics } : compilation;
}
