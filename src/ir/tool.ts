import type { Step, Tool } from './types';

export const isAction = (step: Step): boolean => step.op !== 'waitFor';

/** Whether a tool changes the page, as opposed to only waiting and reading. */
export const acts = (tool: Tool): boolean => tool.steps.some(isAction);

/** An op as the tool layer spells it. */
export const opName = (op: string): string => (op === 'waitFor' ? 'wait_for' : op);
