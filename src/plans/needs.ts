/** What a plan needs from whoever runs it. */
import type { Plan, PlanStep } from '../compiler/plan/model';
import { missingParams } from '../compiler/plan/params';
import { placeholdersIn } from '../compiler/plan/placeholders';
import type { IR, Tool } from '../ir/types';
import { textsIn } from './values';

/** Its own steps, after those of the plans that run before it. */
export const stepsOf = (plan: Plan): PlanStep[] => [...plan.before, plan].flatMap(({ steps }) => steps);

export const toolOf = ({ tools }: IR, step: PlanStep): Tool | undefined =>
  tools.find(({ name }) => name === step.tool);

export const isMeantToFail = ({ checks }: PlanStep): boolean => checks[0]?.expected === false;

/** The names in the `{{secret.NAME}}` placeholders of some data. */
export const secretsNamedIn = (data: unknown): string[] =>
  textsIn(data)
    .flatMap(placeholdersIn)
    .flatMap((one) => (one.kind === 'secret' ? [one.name] : []));

export interface Need {
  name: string;
  /** False for a required param that was left out, which may be given openly. */
  isPlaceholder: boolean;
  step: PlanStep;
}

/** Each `{{secret.NAME}}`, and each required param that a step leaves out. */
export function needsOf(plan: Plan, ir: IR): Need[] {
  return stepsOf(plan).flatMap((step) => {
    const tool = toolOf(ir, step);
    const named = secretsNamedIn([step.params, step.open, step.checks.map(({ expected }) => expected)]);
    const missing = tool && !isMeantToFail(step) ? missingParams(tool, step.params) : [];
    return [
      ...named.map((name) => ({ name, isPlaceholder: true, step })),
      ...missing.map((name) => ({ name, isPlaceholder: false, step })),
    ];
  });
}

export function uncalledTools(plans: Plan[], { tools }: IR): string[] {
  const called = new Set(plans.flatMap(({ steps }) => steps.map(({ tool }) => tool)));
  return tools.map(({ name }) => name).filter((name) => !called.has(name));
}
