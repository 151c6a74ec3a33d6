export const now = (): number => performance.now();

export const sleep = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

/** Lets frameworks flush what they batch in microtasks, as they would between two real events. */
export async function microtasks(): Promise<void> {
  for (let turn = 0; turn < 12; turn++) await null;
}

let channel: MessageChannel | undefined;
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
    await new Promise((resolve) => {
      requestAnimationFrame(resolve);
      setTimeout(resolve, 100);
    });
  }
  await nextTask();
}
