/** What a caller is told. */
import type { StepTrace } from '../../ir/run';
import { opName } from '../../ir/steps';
import type { Envelope } from '../../ir/types';
import { RESULT_TOOL } from '../../ir/vocabulary';
import type { Call, Progress } from './call';

export const success = ({ tool }: Call, result?: Partial<Envelope>): Envelope => ({
  ok: true,
  ...result,
  ...(tool?.guidance && { guidance: tool.guidance }),
});

export const failure = (message: string, url: string | undefined, acted?: boolean): Envelope => ({
  ok: false,
  message,
  ...(acted && { acted }),
  ...(url && { url }),
});

/** What a run ends with once its `on_fail` has begun. */
export const firstFailure = ({ failure: first, acted }: Partial<Progress> = {}): Envelope | undefined =>
  first && failure(first.message!, first.url, acted);

export function pending(ticket: string): Envelope {
  const how = ticket && ` with {"call": "${ticket}"}`;
  return {
    ok: true,
    pending: true,
    message: `The page is loading, and the run will finish there. Do not call this tool again: call ${RESULT_TOOL}${how} for the outcome.`,
    guidance: [{ tool: RESULT_TOOL, reason: 'collect the result of this call', when: 'after_navigation' }],
  };
}

export function nameOf({ op, index, target }: Pick<StepTrace, 'op' | 'index' | 'target'>): string {
  const name = `${opName(op)} '${target}'`;
  return index === undefined ? name : `step ${index + 1} (${name})`;
}

/** How far each loop came. */
export const loopsSoFar = (trace: StepTrace[]): string =>
  trace
    .filter(({ op, outcome }) => op === 'forEach' && outcome !== 'skipped')
    .map(({ target, note }) => `In for_each '${target}', ${note}`)
    .join('. ');

/** The steps that have touched the page, for someone deciding whether to try again. */
export function alreadyRun(trace: StepTrace[]): string {
  const done = trace.filter(
    ({ op, index, outcome }) => index !== undefined && op !== 'forEach' && outcome === 'done',
  );
  const loops = loopsSoFar(trace);
  if (!done.length) return loops || 'No earlier step had run';
  return `${loops && `${loops}. `}Already run: ${done.map(nameOf).join(', ')}`;
}
