/** Ends a run with `ok: false`. The message is the cause alone; the run adds the step. */
export class Failure extends Error {}

/** An attempt that may succeed later. The reason is worked out only if time runs out. */
export class Blocked {
  /** `work` names what the page is doing, where that is all that is waited for. */
  constructor(
    readonly reason: () => string,
    readonly work?: string,
  ) {}
}
