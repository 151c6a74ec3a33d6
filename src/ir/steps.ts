/** What the kinds of step have in common, and where they differ. */
import { placeholders, queryParams, expand } from './template';
import type { Args, Field, Query, Step, Tool } from './types';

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
  hover: { name: 'hover', acts: true, commits: false, leaves: false },
  drag: { name: 'drag', acts: true, commits: true, leaves: false },
  upload: { name: 'upload', acts: true, commits: false, leaves: false },
  choose: { name: 'choose', acts: true, commits: false, leaves: false },
  forEach: { name: 'for_each', acts: false, commits: false, leaves: false },
  keypress: { name: 'keypress', acts: true, commits: true, leaves: false },
  waitFor: { name: 'wait_for', acts: false, commits: false, leaves: false },
  goto: { name: 'goto', acts: true, commits: false, leaves: true },
  navigate: { name: 'navigate', acts: true, commits: false, leaves: true },
};

export const isAction = (step: Step): boolean => STEP_TRAITS[step.op].acts;

/** The steps of `on_fail` are numbered on from the tool's own. */
export const allSteps = ({ steps, onFail = [] }: Tool): Step[] => [...steps, ...onFail];

/** Everything that a result reads, at any depth, starting with the result itself. */
export const allFields = (holder: Field | undefined): Field[] =>
  holder ? [holder, ...Object.values(holder.fields ?? {}).flatMap(allFields)] : [];

/** Whether the tool sends the page anything, if only to page through a list. */
export const acts = (tool: Tool): boolean =>
  allSteps(tool).some((step) => isAction(step) || step.more) ||
  allFields(tool.returns).some(({ more }) => more);

export const effectOf = (tool: Tool): NonNullable<Tool['effect']> =>
  tool.effect ?? (allSteps(tool).some(isAction) ? 'write' : 'read');

/** A `returns` may be only a description. */
export const returnsSomething = ({ returns }: Partial<Tool>): boolean =>
  Boolean(returns && (returns.query ?? returns.kind !== 'value'));

export const stepQueries = (step: Step): (Query | undefined)[] =>
  [step, step.to, step.if, step.more].map((part) => part?.query);

/** An op, or another line of a trace, as the tool layer spells it. */
export const opName = (op: string): string => STEP_TRAITS[op as Step['op']]?.name ?? op;

/** The params that a step uses, and those of the step whose `then` it is. */
export function stepParams(step: Step): string[] {
  return [
    ...[step.value, step.url, ...(step.values ?? [])].flatMap(placeholders),
    ...stepQueries(step).flatMap(queryParams),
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
