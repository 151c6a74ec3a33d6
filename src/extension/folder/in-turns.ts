/** Makes a function that runs the jobs it is given one after another, whether or not they fail. */
export function inTurns(): <Result>(job: () => Promise<Result>) => Promise<Result> {
  let last: Promise<unknown> = Promise.resolve();
  return (job) => (last = last.then(job, job)) as ReturnType<typeof job>;
}
