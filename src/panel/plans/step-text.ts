import type { PlanStep } from '../../compiler/plan/model';
import { clip } from '../../plans/judge';

export function callText({ tool, open, params }: Pick<PlanStep, 'tool' | 'open' | 'params'>): string {
  const args = Object.entries(params).flatMap(([name, value]) =>
    value === null ? [] : `${name}: ${JSON.stringify(value)}`,
  );
  return tool ? clip(`${tool}(${args.join(', ')})`) : `open ${open}`;
}
