import type { Step, StepOf } from '../../ir/types';
import { choose } from './choose';
import { click } from './click';
import type { StepContext } from './context';
import { drag } from './drag';
import { fill } from './fill';
import { goto } from './goto';
import { hover } from './hover';
import { keypress } from './keypress';
import { navigate } from './navigate';
import { upload } from './upload';
import { waitFor } from './wait-for';

/** A loop is written out before the run begins. */
type Performed = Exclude<Step['op'], 'forEach'>;

const STEPS: { [Op in Performed]: (context: StepContext<StepOf<Op>>) => Promise<void> } = {
  choose,
  click,
  drag,
  fill,
  goto,
  hover,
  keypress,
  navigate,
  upload,
  waitFor,
};

export const perform = (context: StepContext): Promise<void> =>
  (STEPS[context.step.op as Performed] as (context: StepContext) => Promise<void>)(context);
