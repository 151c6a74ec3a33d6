import type { Scalar } from '../../ir/types';
import type { Diagnostic, Position } from '../types';

export type Cell = Scalar | null;
export type Cells = Record<string, Cell>;

export type Test = {
  /** The keys that lead to its subject in the envelope. */
  path: string[];
} & (
  | { test: 'equals' | 'contains'; expected: Cell }
  | { test: 'absent' | 'is'; expected: boolean }
  | { test: 'length' | 'min'; expected: number }
  | { test: 'includes' | 'excludes' | 'first'; expected: Cells }
);

/** One thing that must hold of an envelope. */
export type Check = Test & { position: Position };

export interface PlanStep {
  caption?: string;
  id?: string;
  /** A step with neither `tool` nor `open` is only a caption. */
  tool?: string;
  open?: string;
  params: Record<string, unknown>;
  /** The first is on `ok`. */
  checks: Check[];
  position: Position;
}

export interface Plan {
  file: string;
  name: string;
  title: string;
  /** The plans that run first, in order, each once. */
  before: Plan[];
  steps: PlanStep[];
  /** The secrets that its text holds, though it should not. */
  writtenSecrets: string[];
  /** It, or a plan before it, has an error, and it must not be run. */
  isBroken: boolean;
}

export interface Plans {
  plans: Plan[];
  diagnostics: Diagnostic[];
}
