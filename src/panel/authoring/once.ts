import type { MouseEventHandler } from 'react';
import { attempt } from '../state/notices';

/** Record, Stop and Keep take each other's place, so a double-click on one would also press the next. */
export function oncePerDoubleClick(act: () => Promise<void>): MouseEventHandler {
  return ({ detail }) => detail < 2 && attempt(act());
}
