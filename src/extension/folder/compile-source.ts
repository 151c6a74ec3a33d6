import { compile, type ParseCache } from '../../compiler/compile';
import { isPlanPath } from '../../compiler/paths';
import type { Plans } from '../../compiler/plan/model';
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

/**
 * While there are conflicts they are the only diagnostics, since their markers confuse the rest. One in a plan
 * stops only that plan.
 */
export function compileSource({ files, folderName }: LayerSource, cache?: ParseCache): Compilation {
  const compilation = compile(files, folderName, cache);
  const conflicts = Object.entries(files).flatMap(([file, text]) => conflictsIn(file, text));
  const inPlans = conflicts.filter(({ file }) => isPlanPath(file));
  const diagnostics = conflicts.filter(({ file }) => !isPlanPath(file));
  function plans(): Plans {
    const checked = compilation.plans();
    const others = checked.diagnostics.filter(({ file }) => !inPlans.some((one) => one.file === file));
    return inPlans.length ? { ...checked, diagnostics: [...inPlans, ...others] } : checked;
  }
  return { ...compilation, plans, ...(diagnostics.length && { ir: undefined, diagnostics }) };
}

/** Those of the layer and those of its plans, for where files are shown. */
export const allDiagnostics = ({ diagnostics, plans }: Compilation): Diagnostic[] => [
  ...diagnostics,
  ...plans().diagnostics,
];
