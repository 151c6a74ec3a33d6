/** What the kinds of step have in common, and where they differ. */
import { placeholders, queryParams, expand } from './template';
import type { Args, Step, Tool } from './types';

interface Traits {
  /** As the tool layer spells it. */
  name: string;
  /** Whether it changes the page, as opposed to only waiting. */
  acts: boolean;
  /** Whether it may send what has been filled in. */
  commits: boolean;
  /** Whether it leaves the screen for another, whatever is on it. */
  leaves: boolean;
}

export const STEP_TRAITS: Record<Step['op'], Traits> = {
  fill: { name: 'fill', acts: true, commits: false, leaves: false },
  click: { name: 'click', acts: true, commits: true, leaves: false },
  keypress: { name: 'keypress', acts: true, commits: true, leaves: false },
  waitFor: { name: 'wait_for', acts: false, commits: false, leaves: false },
  goto: { name: 'goto', acts: true, commits: false, leaves: true },
  navigate: { name: 'navigate', acts: true, commits: false, leaves: true },
};

export const isAction = (step: Step): boolean => STEP_TRAITS[step.op].acts;

export const acts = (tool: Tool): boolean => tool.steps.some(isAction);

/** An op, or another line of a trace, as the tool layer spells it. */
export const opName = (op: string): string => STEP_TRAITS[op as Step['op']]?.name ?? op;

/** The params that a step uses, and those of the step whose `then` it is. */
export function stepParams(step: Step): string[] {
  return [
    ...placeholders(step.value),
    ...placeholders(step.url),
    ...queryParams(step.query),
    ...(step.needs ?? []),
  ];
}

export function isSkipped(step: Step, args: Args): boolean {
  if (step.when) return expand(step.when, args).trim() === '';
  const params = stepParams(step);
  const omitted = params.filter((name) => !Object.hasOwn(args, name));
  // A URL can do without some of its arguments.
  return omitted.length > 0 && (step.op !== 'goto' || omitted.length === params.length);
}
