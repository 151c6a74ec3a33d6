import type { IR } from '../ir/types';
import { EXTRACTOR_KINDS, IR_VERSION, STEP_OPS } from '../ir/vocabulary';

/**
 * Refuses an IR that this engine would misread. The full schema is too large to ship to a page, and the
 * site's own build has checked the rest.
 */
export function assertRunnable(ir: IR): void {
  const refuse = (problem: string): never => {
    throw new Error(`Sightkick cannot load this IR: ${problem}`);
  };
  if (!Array.isArray(ir?.tools)) refuse('it has no list of tools');
  if (ir.version !== IR_VERSION) refuse(`unknown version ${ir.version}`);
  const checkExtractors = (value: unknown): void => {
    if (typeof value !== 'object' || !value) return;
    const { extractor, each } = value as Record<string, { kind?: never } | undefined>;
    for (const found of [extractor, each]) {
      if (typeof found?.kind === 'string' && !EXTRACTOR_KINDS.includes(found.kind))
        refuse(`unknown extractor "${found.kind}"`);
    }
    Object.values(value).forEach(checkExtractors);
  };
  for (const { name, steps, inputSchema, guard, returns, failOn } of ir.tools) {
    if (!Array.isArray(steps) || !inputSchema?.properties)
      refuse(`"${name}" lacks its steps or its input schema`);
    for (const { op } of steps) if (!STEP_OPS.includes(op)) refuse(`unknown op "${op}" in "${name}"`);
    checkExtractors([steps, guard, returns, failOn]);
  }
}
