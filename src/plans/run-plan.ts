/** Runs one plan, for the command line and for the panel. Nothing that leaves here holds a secret. */
import type { Plan, PlanStep } from '../compiler/plan/model';
import { asDeclared } from '../compiler/plan/params';
import type { Position } from '../compiler/types';
import { redact, redactEnvelope, secretValues } from '../ir/redact';
import { maskSecrets, secretParams } from '../ir/secrets';
import type { Envelope, IR, Tool, View } from '../ir/types';
import { GO_TO_VIEW } from '../ir/vocabulary';
import { clip, judge } from './judge';
import { secretsNamedIn, stepsOf, toolOf } from './needs';
import { NoValue, Values } from './values';

export interface PlanCall {
  runId: string;
  tool: string;
  args: Record<string, unknown>;
  /** The arguments that are secret, whatever the tool says. */
  secrets: string[];
  /** Goes to this view, and runs no tool. */
  view?: View;
}

/** The browser, as whoever runs a plan reaches it. Either may reject. */
export interface PlanDriver {
  call(call: PlanCall): Promise<Envelope>;
  /** Loads a path on the start URL's origin. */
  visit(path: string): Promise<void>;
}

export interface Given {
  /** For `{{secret.NAME}}`, and for each param of that name that a step leaves out. */
  secrets: Record<string, string>;
  /** For each param of that name that a step leaves out. */
  params?: Record<string, string[]>;
}

export interface StepFailure {
  /** Of the expectation, or else of the step. */
  position: Position;
  expected: string;
  got: string;
  /** What the tool said. */
  message?: string;
}

export interface StepResult {
  step: PlanStep;
  /** `waiting` is also what a step that was never reached stays. */
  state: 'waiting' | 'running' | 'passed' | 'failed';
  runId?: string;
  durationMs?: number;
  failure?: StepFailure;
}

export interface PlanResult {
  plan: Plan;
  state: 'running' | 'passed' | 'failed' | 'stopped';
  steps: StepResult[];
  durationMs: number;
}

export interface PlanOptions extends Given {
  ir: IR;
  driver: PlanDriver;
  signal?: AbortSignal;
  /** Hears of each step as it starts and as it ends. */
  onProgress?(result: PlanResult, step: StepResult): void;
}

const NO_VERDICT = /Any of its steps may have run|^no layer is enabled on|^Sightkick is paused/;

/** A call that was lost, or that reached no layer, says nothing of the tool. It is not the failure that a step may expect. */
const isUndecided = ({ ok, pending, message }: Envelope): boolean =>
  Boolean(pending || (!ok && NO_VERDICT.test(message ?? '')));

export const secretsOf = (plan: Plan, { secrets }: Given): string[] => [
  ...Object.values(secrets),
  ...[...plan.before, plan].flatMap(({ writtenSecrets }) => writtenSecrets),
];

class PlanRun {
  readonly #values: Values;
  /** Grows with what each call's secret params turn out to hold. */
  readonly #secrets: string[];

  constructor(
    plan: Plan,
    private readonly options: PlanOptions,
  ) {
    this.#values = new Values(options.secrets);
    this.#secrets = secretsOf(plan, options);
  }

  async take(step: PlanStep, runId: string): Promise<StepFailure | undefined> {
    const failure = await this.#attempt(step, runId).catch((error: unknown): StepFailure => {
      const expected = error instanceof NoValue ? 'a value for each placeholder' : 'an answer';
      const got = error instanceof Error ? error.message : String(error);
      return { position: step.position, expected: step.open ? `${step.open} opens` : expected, got };
    });
    if (!failure) return undefined;
    const masked = redact(failure, this.#secrets, ['position']);
    return { ...masked, expected: clip(masked.expected), got: clip(masked.got) };
  }

  async #attempt(step: PlanStep, runId: string): Promise<StepFailure | undefined> {
    const { driver, ir } = this.options;
    if (step.open?.startsWith('/'))
      return void (await driver.visit(this.#values.fill(step.open, encodeURIComponent)));
    const view = ir.views.find(({ name }) => name === step.open);
    const call = view
      ? { tool: GO_TO_VIEW, view, args: {}, secrets: [] }
      : this.#callOf(step, toolOf(ir, step)!);
    // Before the call, which must not be made for a check that cannot be.
    const checks = step.checks.map((check) => ({ ...check, expected: this.#values.fill(check.expected) }));
    const answer = await driver.call({ ...call, runId });
    if (isUndecided(answer)) throw new Error(answer.message);

    // The command line never sees these in a result, so both sides are compared with them masked.
    const hidden = secretValues(call.args, call.secrets);
    const envelope = hidden.length ? redactEnvelope(answer, hidden) : answer;
    if (step.id) this.#values.results.set(step.id, envelope);
    for (const check of checks as PlanStep['checks']) {
      const miss = judge(
        { ...check, expected: maskSecrets(check.expected, hidden) } as typeof check,
        envelope,
      );
      if (miss) return { ...miss, position: check.position, message: envelope.message };
    }
    return undefined;
  }

  #callOf({ params }: PlanStep, tool: Tool): Omit<PlanCall, 'runId'> {
    const { secrets, params: words = {} } = this.options;
    const args = new Map<string, unknown>();
    const marked: string[] = [];
    for (const [name, param] of Object.entries(tool.inputSchema.properties)) {
      if (Object.hasOwn(params, name)) {
        if (params[name] !== null) args.set(name, asDeclared(param, this.#values.fill(params[name])));
        if (secretsNamedIn(params[name]).length) marked.push(name);
      } else if (Object.hasOwn(secrets, name)) {
        args.set(name, param.items ? [secrets[name]] : secrets[name]);
        marked.push(name);
      } else if (Object.hasOwn(words, name)) args.set(name, param.items ? words[name] : words[name]!.at(-1));
    }
    const call = { tool: tool.name, args: Object.fromEntries(args), secrets: marked };
    this.#secrets.push(...secretValues(call.args, secretParams(tool)));
    return call;
  }
}

/** It stops at the first failure, and never rejects for one. The browser must be on the start URL. */
export async function runPlan(plan: Plan, options: PlanOptions): Promise<PlanResult> {
  if (plan.isBroken) throw new Error(`${plan.file} has errors, and cannot be run`);
  const run = new PlanRun(plan, options);
  const started = performance.now();
  let steps = stepsOf(plan).map((step): StepResult => ({ step, state: 'waiting' }));
  const resultAs = (state: PlanResult['state']): PlanResult => ({
    plan,
    state,
    steps,
    durationMs: performance.now() - started,
  });
  function update(at: number, change: Partial<StepResult>): void {
    steps = steps.with(at, { ...steps[at]!, ...change });
    options.onProgress?.(resultAs('running'), steps[at]!);
  }

  for (const [at, step] of stepsOf(plan).entries()) {
    if (options.signal?.aborted) return resultAs('stopped');
    if (!step.tool && !step.open) {
      update(at, { state: 'passed' });
      continue;
    }
    const [runId, since] = [crypto.randomUUID(), performance.now()];
    update(at, { state: 'running', runId });
    const failure = await run.take(step, runId);
    // A cancelled call fails, which is no verdict even for a step that expects a failure.
    if (options.signal?.aborted) return (update(at, { state: 'waiting' }), resultAs('stopped'));
    update(at, { state: failure ? 'failed' : 'passed', durationMs: performance.now() - since, failure });
    if (failure) return resultAs('failed');
  }
  return resultAs('passed');
}
