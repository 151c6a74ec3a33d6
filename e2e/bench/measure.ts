import { performance } from 'node:perf_hooks';

const quantile = (sorted, share) => sorted[Math.round((sorted.length - 1) * share)];

/** The median and the quartiles of some samples. */
export function summarize(samples) {
  const sorted = samples.toSorted((a, b) => a - b);
  return { median: quantile(sorted, 0.5), low: quantile(sorted, 0.25), high: quantile(sorted, 0.75) };
}

/** How many milliseconds an action takes, by Node's clock. */
export async function timed(action) {
  const start = performance.now();
  await action();
  return performance.now() - start;
}

/**
 * Takes one sample from each contender in turn, so that a busy moment slows them all alike.
 * A contender is given the round's number and returns its own measurement.
 */
export async function interleave(contenders, { rounds = 21, warmUps = 2 } = {}) {
  const names = Object.keys(contenders);
  const samples = Object.fromEntries(names.map((name) => [name, []]));
  for (let round = 0; round < warmUps + rounds; round++) {
    for (const name of round % 2 ? names : names.toReversed()) {
      const sample = await contenders[name](round);
      if (round >= warmUps) samples[name].push(sample);
    }
  }
  return Object.fromEntries(names.map((name) => [name, summarize(samples[name])]));
}

const figure = (value) => String(Number(value.toPrecision(3)));

export const ratio = (a, b) => `${figure(a.median / b.median)}×`;

/** Prints one result: each summary as `median (quartiles)`, then any notes, such as ratios and the target. */
export function report(title, summaries, ...notes) {
  const cells = Object.entries(summaries).map(
    ([name, { median, low, high }]) => `${name} ${figure(median)} ms (${figure(low)}–${figure(high)})`,
  );
  console.log(`${title}: ${[...cells, ...notes].join('; ')}`);
}
