import type { Step, StepOf } from '../../ir/types';
import { click } from './click';
import type { StepContext } from './context';
import { fill } from './fill';
import { goto } from './goto';
import { keypress } from './keypress';
import { navigate } from './navigate';
import { waitFor } from './wait-for';

const STEPS: { [Op in Step['op']]: (context: StepContext<StepOf<Op>>) => Promise<void> } = {
  click,
  fill,
  goto,
  keypress,
  navigate,
  waitFor,
};

export const perform = (context: StepContext): Promise<void> =>
  (STEPS[context.step.op] as (context: StepContext) => Promise<void>)(context);
