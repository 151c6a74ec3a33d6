import type { Plan } from '../../compiler/plan/model';
import type { PlanResult, StepFailure } from '../../plans/run-plan';

/** One run of one plan, as it is reported. Its texts hold no secret. */
export interface Outcome {
  plan: Plan;
  /** From 1. */
  round: number;
  /** `error` is for a plan that came to no verdict. */
  state: Exclude<PlanResult['state'], 'running' | 'stopped'> | 'error';
  durationMs: number;
  /** The failure or the error in one line. */
  summary?: string;
  /** The same in full. */
  report?: string;
  /** The tool of the step that failed. */
  tool?: string;
  /** Its place among the steps that the plan runs. */
  failedStep?: number;
  failure?: StepFailure;
  /** The paths of the screenshot and the snapshot. */
  saved?: string[];
}

export const notRun = (plan: Plan, round: number, summary: string, report = summary): Outcome => ({
  plan,
  round,
  state: 'error',
  durationMs: 0,
  summary,
  report,
});

export interface Flaky {
  plan: Plan;
  tool: string;
  failures: number;
  rounds: number;
}

/** The steps that failed in some rounds of a plan and passed in others. A round that ended sooner is neither. */
export function flakyTools(outcomes: Outcome[]): Flaky[] {
  const plans = [...new Set(outcomes.map(({ plan }) => plan))];
  return plans.flatMap((plan) => {
    const judged = outcomes.filter((one) => one.plan === plan && one.state !== 'error');
    const toolsByStep = new Map(
      judged.flatMap(({ failedStep, tool }) => (tool ? [[failedStep!, tool]] : [])),
    );
    return Array.from(toolsByStep, ([step, tool]) => ({
      plan,
      tool,
      failures: judged.filter(({ failedStep }) => failedStep === step).length,
      rounds: judged.filter(({ failedStep = Infinity }) => failedStep >= step).length,
    })).filter(({ failures, rounds }) => failures < rounds);
  });
}
