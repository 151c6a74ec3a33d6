import { nextTask } from '../timing';
import type { ActionContext } from './context';
import { fill } from './fill';
import { keypress } from './keys';
import { goto, navigate } from './navigate';
import { click } from './pointer';

const ACTIONS = { fill, click, keypress, goto, navigate };

export async function perform(context: ActionContext): Promise<void> {
  await context.real?.({ type: 'prepare' });
  // A framework may finish its answer to the last action in a task of its own.
  if (context.watcher.hasChanged) {
    await nextTask();
    await context.proceed();
  }
  await ACTIONS[context.step.op as keyof typeof ACTIONS](context);
}
