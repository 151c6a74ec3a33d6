import { STEP_TRAITS } from '../ir/steps';
import type { IR } from '../ir/types';
import { EXTRACTOR_KINDS, IR_VERSION } from '../ir/vocabulary';

function refuse(problem: string): never {
  throw new Error(`Sightkick cannot load this IR: ${problem}`);
}

/**
 * Refuses an IR that this engine would misread. The full schema is too large to ship to a page, and the
 * site's own build has checked the rest.
 */
export function assertRunnable(ir: IR): void {
  if (!Array.isArray(ir?.tools)) refuse('it has no list of tools');
  if (ir.version !== IR_VERSION) refuse(`unknown version ${ir.version}`);
  for (const { name, steps, inputSchema, ...reads } of ir.tools) {
    if (!Array.isArray(steps) || !inputSchema?.properties)
      refuse(`"${name}" lacks its steps or its input schema`);
    for (const { op } of [...steps, ...(reads.onFail ?? [])])
      if (!Object.hasOwn(STEP_TRAITS, op)) refuse(`unknown op "${op}" in "${name}"`);
    JSON.stringify([steps, reads], (key, value) => {
      const kind = (key === 'extractor' || key === 'each') && value?.kind;
      return kind && !EXTRACTOR_KINDS.includes(kind) ? refuse(`unknown extractor "${kind}"`) : value;
    });
  }
}
