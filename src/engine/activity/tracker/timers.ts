/** Tracks timers, animation frames and idle callbacks. */
import { wrap } from '../../wrap';
import { now } from '../clock';
import { TIMINGS } from '../timings';
import type { Work } from '../work';
import { BACKGROUND, type Cause, type Ledger, type View } from './ledger';
import { isLoop } from './renewal';

const FRAME_MS = 16;

type Callback = (...args: unknown[]) => unknown;

export function trackTimers(view: View, ledger: Ledger): void {
  const countElements = (): number => view.document.getElementsByTagName('*').length;

  function causeOf(callback: Callback, delayMs: number): Cause {
    const { cause } = ledger;
    if (cause === BACKGROUND || delayMs > TIMINGS.lateTimer) return BACKGROUND;
    const timer = { callback, delayMs, origin: new Error(), setAt: now(), parent: cause.timer };
    return isLoop(timer, cause.turn, countElements) ? BACKGROUND : { ...cause, timer };
  }

  const entering = (callback: Callback, start: () => Cause): Callback =>
    function (this: unknown, ...args) {
      ledger.enter(start());
      return Reflect.apply(callback, this, args);
    };

  function track(
    setter: string,
    clearers: string[],
    describe: (args: unknown[]) => Pick<Work, 'kind' | 'label' | 'needsFrame'> & { delayMs: number },
  ): void {
    const ends = new Map<unknown, () => void>();
    const finish = (id: unknown): void => {
      ends.get(id)?.();
      ends.delete(id);
    };
    wrap(view, setter, (proceed, args) => {
      const callback = args[0] as Callback;
      if (typeof callback !== 'function') return proceed();
      const details = describe(args);
      const cause = causeOf(callback, details.delayMs);
      args[0] = entering(callback, () => (finish(id), cause));
      const id = proceed();
      if (cause !== BACKGROUND)
        ends.set(id, ledger.begin(view, cause, { ...details, isDebounce: cause.isTyping }));
      return id;
    });
    for (const clearer of clearers) wrap(view, clearer, (proceed, [id]) => (finish(Number(id)), proceed()));
  }

  track('setTimeout', ['clearTimeout', 'clearInterval'], ([, delay]) => {
    const delayMs = Math.max(Math.round(Number(delay)) || 0, 0);
    return { kind: 'timer', label: `a timer of ${delayMs} ms`, delayMs };
  });
  for (const [name, label] of [
    ['AnimationFrame', 'the next frame'],
    ['IdleCallback', 'an idle callback'],
  ] as const) {
    track(`request${name}`, [`cancel${name}`], () => ({
      kind: 'task',
      label,
      delayMs: FRAME_MS,
      needsFrame: true,
    }));
  }
  wrap(view, 'setInterval', (proceed, args) => {
    const [callback, delay] = args;
    const causeNow = (): Cause => (Number(delay) < TIMINGS.scrollPoll ? ledger.tick() : BACKGROUND);
    causeNow();
    if (typeof callback === 'function') args[0] = entering(callback as Callback, causeNow);
    return proceed();
  });
}
