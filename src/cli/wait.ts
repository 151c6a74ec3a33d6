import { setTimeout as sleep } from 'node:timers/promises';

const FIRST_PAUSE_MS = 2;
const LONGEST_PAUSE_MS = 20;

/** Asks until there is an answer. Resolves to undefined if none comes in time. */
export async function poll<Answer>(
  limitMs: number,
  ask: () => Promise<Answer | undefined | false>,
): Promise<Answer | undefined> {
  const deadline = Date.now() + limitMs;
  for (let pause = FIRST_PAUSE_MS; Date.now() < deadline; pause = Math.min(pause * 2, LONGEST_PAUSE_MS)) {
    const answer = await ask();
    if (answer) return answer;
    await sleep(pause);
  }
  return undefined;
}

/** The result of some work, or an error with this message if it takes too long. */
export function within<Result>(limitMs: number, message: string, work: Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(message)), limitMs);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
