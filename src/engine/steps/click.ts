/** The `click` step. */
import { now } from '../activity/clock';
import { TIMINGS } from '../activity/timings';
import { chooseOption } from '../controls/select';
import { closest, matches } from '../dom';
import { FILE_INPUT } from '../input/files';
import { looksClickable } from '../input/hit-test';
import { Blocked, Failure } from '../outcomes';
import { hooks } from '../page-hooks';
import type { StepContext } from './context';
import { digest } from './digest';
import { pressAsWritten } from './gesture';
import { handOn } from './hand';
import { approach } from './press';
import { isPlainClick, isUnchecked, noReaction, reactsTo } from './reaction';
import { CHANGING, withTarget, type Target } from './target';

let refusedTabs = 0;
hooks.on('tabRefused', () => void refusedTabs++);

const MENU = '[role^=menu],[role=listbox],[role=option]';

async function clickAndCheckTab(context: StepContext, target: Target): Promise<Blocked | void> {
  const { pace, timeoutMs } = context;
  const refusedBefore = refusedTabs;
  const blocked = await pressAsWritten(context, target);
  // A page that notices may go there in this tab, or show something instead.
  if (refusedTabs > refusedBefore && !(await pace.beforeSettled(timeoutMs, pace.watcher.hasReacted)))
    throw new Failure('the browser blocked the new tab, which needs real input');
  return blocked;
}

async function clickTarget(context: StepContext, found: Target): Promise<Blocked | void> {
  const { step, later, pace, journal } = context;
  const target = await approach(context, found);
  if (target instanceof Blocked) return target;
  if (await journal.filled.restore()) return digest(context).then(() => CHANGING);

  const { element } = target;
  const { lastAction } = journal;
  const isAfterClick = lastAction?.step.op === 'click' && lastAction.step !== step;
  const guardedUntil =
    isAfterClick && closest(element, (above) => matches(above, MENU))
      ? lastAction.at + TIMINGS.doubleClick
      : 0;
  const mayBeGuarded = now() < guardedUntil;
  // On the way to another action, a click on a blank spot only takes the focus away.
  const needsAnswer = isUnchecked(context) && (!later.length || closest(element, looksClickable));
  if (!needsAnswer && !mayBeGuarded) return clickAndCheckTab(context, target);
  const outcome = await reactsTo(context, element, () => clickAndCheckTab(context, target));
  if (outcome) return outcome === true ? undefined : outcome;
  if (!mayBeGuarded) throw noReaction(context);
  // A menu that is still open and has done nothing at all has not taken the choice.
  await pace.within(guardedUntil - now(), () => false);
  return CHANGING;
}

export function click(context: StepContext): Promise<void> {
  const { step, device, journal } = context;
  return withTarget(context, async (target) => {
    const { element } = target;
    if (element.localName === 'option') {
      if (!isPlainClick(step)) throw new Failure('an <option> takes only a plain click; use a choose step');
      const holds = await chooseOption(handOn(context, target), element as HTMLOptionElement);
      return holds instanceof Blocked
        ? holds
        : journal.filled.add({ field: element.closest('select')!, holds });
    }
    if (matches(element, FILE_INPUT) && !device.isTrusted)
      throw new Failure('a file chooser opens only for real input; use an upload step');
    // A real press would open a list that only a person can close.
    return clickTarget(
      matches(element, 'select') ? { ...context, device: device.scripted } : context,
      target,
    );
  });
}
