/** The `hover` step. */
import { isAction } from '../../ir/steps';
import { matches } from '../dom';
import { Blocked, Failure } from '../outcomes';
import type { StepContext } from './context';
import { approach } from './press';
import { reactsTo } from './reaction';
import { CHANGING, withTarget } from './target';

/** What has answered a synthetic pointer. While that stays there, it has nothing more to show. */
const listeners = new WeakSet<Element>();

export function hover(context: StepContext): Promise<void> {
  const { device, later, pace } = context;
  return withTarget(context, async (found) => {
    const target = found.needsHover ? await approach(context, found) : found;
    if (target instanceof Blocked) return target;
    const { element, hit } = target;
    const move = (): Promise<void> => (context.touch(element), device.move(target));
    if (device.isTrusted) {
      await move();
      return matches(hit, ':hover') || pace.watcher.hasReacted() ? undefined : CHANGING;
    }
    // A later action finds its target, even one that only `:hover` shows, or it fails.
    if ((later[0] && isAction(later[0])) || listeners.has(element)) return move();
    if (!(await reactsTo(context, element, move)))
      throw new Failure('the page did nothing in answer; what only a :hover rule shows needs real input');
    listeners.add(element);
  });
}
