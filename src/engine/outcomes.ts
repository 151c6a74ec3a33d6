/** Ends a run with `ok: false`. The message is the cause alone; the run adds the step. */
export class Failure extends Error {}

/** An attempt that may succeed later. The reason is worked out only if time runs out. */
export class Blocked {
  constructor(readonly reason: () => string) {}
}
