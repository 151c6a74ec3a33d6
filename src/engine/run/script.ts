/** The order of a run: view, guard, steps, read. */
import { matchesRoute } from '../../ir/route';
import { isSkipped } from '../../ir/template';
import { acts, isAction } from '../../ir/tool';
import type { Envelope, Query, Step, Tool } from '../../ir/types';
import { checkFilled, commitField } from '../input/focus';
import { perform } from '../steps/perform';
import { blankPredicates } from './arguments';
import { IN_EXTENSION } from '../home';
import { Failure } from '../outcomes';
import { areRequestsDrawn } from '../requests';
import { timeoutOf, type Stage } from '../stage';
import { nextFrame, nextTask, now } from '../activity/clock';
import { labelOf } from './trace';
import { waitFor } from '../steps/wait-for';

/** A page may still be filling in for this long after a load or a route change. */
const ARRIVAL_MS = 2000;

class GuardHeld extends Error {}

export const success = ({ guidance }: Tool, result?: Partial<Envelope>): Envelope => ({
  ok: true,
  ...result,
  ...(guidance && { guidance }),
});

export async function playScript(stage: Stage): Promise<Envelope> {
  const { tool, args, offView, progress, navigation, reader, trace, memory, watcher, errorWatch } = stage;
  const { steps, returns, ensureView } = tool;
  // An omitted argument would make a guard match every element.
  const guard = blankPredicates(tool.guard?.query, args).length ? undefined : tool.guard;

  /** A page that has only just arrived gets some time to show a match. */
  async function findPatiently(query: Query, every?: boolean): Promise<Element[]> {
    let found: Element[] = [];
    const look = (): number => (found = reader.find(query, args, { every })).length;
    const leftMs = look() ? 0 : navigation.arrivedAt() + ARRIVAL_MS - now();
    if (leftMs > 0) await stage.within(leftMs, look);
    return found;
  }

  function throwIfGuarded(found: Element[]): void {
    if (guard!.kind === (found.length ? 'present' : 'absent')) throw new GuardHeld();
  }

  async function reachView({ view, route }: NonNullable<Tool['ensureView']>): Promise<void> {
    if (offView === 'run' || matchesRoute(route, location)) return;
    if (!IN_EXTENSION || !offView)
      throw new Failure(`${tool.name} runs on the view ${view} (${route}), and the page has left it`);
    const first = steps.find((step) => !isSkipped(step, args));
    if (first?.op === 'goto' || first?.op === 'navigate') return;
    trace.begin('navigate', view);
    await perform(stage, { op: 'navigate', view, route });
    trace.end('done');
  }

  async function testGuard({ kind, query }: NonNullable<Tool['guard']>): Promise<void> {
    trace.begin('guard', labelOf({ query }, args));
    const found = kind === 'absent' ? await findPatiently(query) : reader.find(query, args);
    trace.aim?.(found);
    trace.end('done');
    throwIfGuarded(found);
  }

  async function takeStep(step: Step, index: number): Promise<void> {
    const isFirst = !progress.trace.some((line) => line.index !== undefined && line.outcome === 'done');
    const line = trace.begin(step.op, labelOf(step, args), index);
    if (isSkipped(step, args)) return trace.end('skipped');
    stage.interruptWith(() => {
      errorWatch?.throwIfNew();
      if (guard && isFirst && line.waitMs && progress.next === index)
        throwIfGuarded(reader.find(guard.query, args));
    });
    await stage.beforeStep?.(step);
    await (isAction(step) ? perform(stage, step, index) : waitFor(stage, step));
    trace.end('done');
  }

  async function read(): Promise<Partial<Envelope>> {
    const { kind, query, fields, extractor } = returns ?? {};
    if (!query) return {};
    trace.begin('returns', labelOf({ query }, args));
    const found = await findPatiently(query, kind === 'list');
    trace.aim?.(found);
    const result =
      kind === 'list'
        ? { items: reader.readList(found, fields) }
        : found[0]
          ? { value: reader.read(found[0], extractor) }
          : { message: trace.mask(`no value: ${reader.explainMiss(query, args)}`) };
    trace.end('done');
    return result;
  }

  /** Gives the page its chance to answer the last action. */
  async function letPageReact(): Promise<void> {
    stage.interruptWith(errorWatch?.throwIfNew);
    // Suggestions that typing brought up would close with the focus, so such a list is read first.
    if (returns?.kind !== 'list' || !watcher.hasChanged()) commitField(memory);
    const awaitsAnswer = memory.isUnanswered && (returns?.query || errorWatch);
    if (awaitsAnswer && !watcher.hasChanged()) await stage.idle();
    else if (awaitsAnswer) await nextTask();
    // An app may take a value back as it next draws.
    else if (memory.filled) await nextFrame();
    // With no wait to say when the page has answered, its error may still be on the way.
    if (awaitsAnswer && errorWatch)
      await stage.within(timeoutOf(stage, memory.lastAction!), areRequestsDrawn);
    await stage.proceed();
    checkFilled(memory);
    errorWatch?.throwIfNew();
  }

  const route = progress.awaitedRoute;
  if (route) {
    trace.begin('waitFor', route);
    await waitFor(stage, { op: 'waitFor', route });
    progress.awaitedRoute = undefined;
    trace.end('done');
  }
  try {
    if (progress.next === undefined) {
      if (ensureView) await reachView(ensureView);
      if (guard) await testGuard(guard);
    }
    for (let index = (progress.next ??= 0); index < steps.length; index++) {
      await takeStep(steps[index]!, index);
      progress.next = index + 1;
    }
  } catch (error) {
    if (!(error instanceof GuardHeld)) throw error;
    trace.end('skipped');
    stage.interruptWith();
    const message = 'guard satisfied; steps skipped (already applied)';
    return success(tool, { ...(await read()), skipped: true, message });
  }
  if (acts(tool)) await letPageReact();
  const result = await read();
  commitField(memory);
  return success(tool, result);
}
