import { TIMINGS } from './timings';

// Taken before the tracker wraps them, so that the standalone runtime does not wait for its own timers.
const { setTimeout, clearTimeout, requestAnimationFrame, MessageChannel } = globalThis;

export const now = (): number => performance.now();

/** Returns the function that cancels it. */
export function after(ms: number, callback: () => void): () => void {
  const timer = setTimeout(callback, ms);
  return () => clearTimeout(timer);
}

export const sleep = (ms: number): Promise<void> => new Promise((resolve) => after(ms, resolve));

/** Lets frameworks flush what they batch in microtasks, as they would between two real events. */
export async function microtasks(): Promise<void> {
  for (let turn = 0; turn < 12; turn++) await null;
}

let channel: InstanceType<typeof MessageChannel> | undefined;
const waiting: (() => void)[] = [];

/** Unlike a timer, a message is neither clamped nor slowed in a hidden tab. */
export function nextTask(): Promise<void> {
  if (!channel) (channel = new MessageChannel()).port1.onmessage = () => waiting.shift()!();
  channel.port2.postMessage(0);
  return new Promise((resolve) => waiting.push(resolve));
}

/** Resolves just after the next frame. A hidden tab draws none, so there a task must do. */
export async function nextFrame(): Promise<void> {
  if (!document.hidden) {
    await new Promise<void>((resolve) => {
      requestAnimationFrame(() => resolve());
      after(TIMINGS.backstop, resolve);
    });
  }
  await nextTask();
}

/** When `DOMContentLoaded` fired, by `now()`; zero until then. */
export const parsedAt = (): number => navigationEntry()?.domContentLoadedEventStart ?? 0;

export const navigationEntry = (view: Window = window): PerformanceNavigationTiming | undefined =>
  view.performance.getEntriesByType('navigation')[0] as PerformanceNavigationTiming | undefined;
