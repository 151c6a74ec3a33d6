import { formatDiagnostic } from '../../compiler/format-diagnostic';
import type { Diagnostic } from '../../compiler/types';
import { errorsIn } from './load';

/** What is wrong with a layer, for a command that cannot go on. */
export const brokenLayer = (diagnostics: Diagnostic[]): Error =>
  new Error(`the layer has errors:\n${errorsIn(diagnostics).map(formatDiagnostic).join('\n')}`);
