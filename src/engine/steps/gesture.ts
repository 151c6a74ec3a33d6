/** A click with its `count`, `button` and `keys`. */
import type { Key } from '../../ir/keys';
import { matches } from '../dom';
import { BUTTONS } from '../input/commands';
import { Missed, type Press } from '../input/device';
import { isMac, keyOf } from '../input/events';
import { focusedElement } from '../input/focus';
import { FRAME, reach } from '../input/hit-test';
import { Blocked, Failure } from '../outcomes';
import type { StepContext } from './context';
import { isSuperseded } from './identity';
import { press } from './press';
import type { Target } from './target';

/** The first click may have had the target moved or drawn again. From here a retry would be a click too many. */
async function pressAgain({ reader, device, pace }: StepContext, target: Target, how: Press): Promise<void> {
  await pace.proceed();
  const [drawn, other] = target.matchesNow();
  const element = target.element.isConnected && !isSuperseded(target) ? target.element : !other && drawn;
  const point = element ? reach(reader, element) : new Blocked(() => 'gone');
  if (point instanceof Blocked) throw new Failure(`${point.reason()} before click ${how.detail}`);
  if (point.hit !== target.hit) await device.move(point);
  await device.down(point, how).catch((error: Error) => {
    throw error instanceof Missed ? new Failure(`${error.message} before click ${how.detail}`) : error;
  });
  await device.up(point);
}

export async function pressAsWritten(context: StepContext, target: Target): Promise<Blocked | void> {
  const { step, device, reader } = context;
  const names = (step.keys ?? []).map((name) =>
    name !== 'ControlOrMeta' ? name : isMac() ? 'Meta' : 'Control',
  );
  /** The key of that name, with the first `count` keys held. */
  const keyWith = (count: number, name: string): Key => keyOf([...names.slice(0, count), name].join('+'))!;
  const send = async (key: Key, only: 'down' | 'up'): Promise<unknown> =>
    matches(focusedElement(reader), FRAME) || device.key({ ...key, code: `${key.key}Left` }, only);
  const { altKey, ctrlKey, metaKey, shiftKey } = keyWith(names.length, 'Shift');
  const how = { altKey, ctrlKey, metaKey, shiftKey, button: BUTTONS.indexOf(step.button ?? 'left') };
  let held = 0;
  try {
    // Some pages follow the keys themselves, and never look at a click's flags.
    for (const name of names) await send(keyWith(++held, name), 'down');
    const blocked = await press(context, target, how);
    if (blocked) return blocked;
    for (let detail = 2; detail <= (step.count ?? 1); detail++)
      await pressAgain(context, target, { ...how, detail });
  } finally {
    // A page that is being left gets no more real input, and needs none.
    for (const name of names.slice(0, held).reverse())
      await send(keyWith(--held, name), 'up').catch(() => {});
  }
}
