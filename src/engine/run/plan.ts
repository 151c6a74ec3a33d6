/** A tool's steps with their loops written out. It follows from the arguments, so each document makes the same. */
import { allSteps, isAction, isSkipped } from '../../ir/steps';
import { soleParam } from '../../ir/template';
import type { Args, Item, Step, Tool } from '../../ir/types';
import { MAX_RUN_STEPS } from '../../ir/vocabulary';
import { Failure } from '../outcomes';
import type { Progress } from './call';

export interface Move {
  step: Step;
  /** The step's position in `allSteps`. */
  index: number;
  /** In a loop, the list's name stands for the item. */
  args: Args;
  isSkipped?: boolean;
  /** The position to go on from if the step's `if` does not hold. */
  past?: number;
  /** Set on the move that follows each item of a loop, whose step is the loop's own: how many are then done. */
  itemsDone?: number;
}

export interface Plan {
  moves: Move[];
  /** Where the tool's own steps end, and those of `on_fail` begin. */
  end: number;
}

export const loopItemsOf = ({ step, args }: Move): Item[] => (args[soleParam(step.value)!] ?? []) as Item[];

function writeOut(steps: Step[], from: number, to: number, args: Args, moves: Move[]): void {
  for (let index = from; index < to; index += 1 + (steps[index]!.length ?? 0)) {
    const step = steps[index]!;
    const move: Move = { step, index, args, isSkipped: isSkipped(step, args) };
    const after = index + 1 + (step.length ?? 0);
    if (moves.push(move) > MAX_RUN_STEPS)
      throw new Failure(`these lists would make more than ${MAX_RUN_STEPS} steps`);
    const items = step.op === 'forEach' && !move.isSkipped ? loopItemsOf(move) : [];
    items.forEach((item, at) => {
      writeOut(steps, index + 1, after, { ...args, [soleParam(step.value)!]: item }, moves);
      moves.push({ step, index, args, itemsDone: at + 1 });
    });
    move.past = moves.length + Number(after < to && steps[after]!.isThen === true);
  }
}

const plans = new WeakMap<Args, Plan>();

export function planOf(tool: Tool | undefined, args: Args): Plan {
  if (!plans.has(args)) {
    const [steps, own] = tool ? [allSteps(tool), tool.steps.length] : [[], 0];
    const moves: Move[] = [];
    writeOut(steps, 0, own, args, moves);
    const end = moves.length;
    writeOut(steps, own, steps.length, args, moves);
    plans.set(args, { moves, end });
  }
  return plans.get(args)!;
}

/**
 * The actions and waits from a position on, as far as they bear on the step before: up to the first wait after an
 * action, or the first action for another item. `isSure` is false for one that `if` may skip, or that is for
 * another item.
 */
export function movesFrom(
  { moves, end }: Plan,
  from: number,
  isTidying?: boolean,
): (Move & { isSure: boolean })[] {
  const ahead = [];
  let [hasActed, isOtherItem, doubtfulUntil] = [false, false, 0];
  for (let at = from; at < (isTidying ? moves.length : end); at++) {
    const move = moves[at]!;
    const { step, itemsDone, past } = move;
    if (itemsDone) isOtherItem ||= itemsDone < loopItemsOf(move).length;
    else if (step.if) doubtfulUntil = Math.max(doubtfulUntil, past!);
    if (move.isSkipped || step.op === 'forEach') continue;
    const isCertain = at >= doubtfulUntil;
    ahead.push({ ...move, isSure: isCertain && (!isOtherItem || isAction(step)) });
    if (isAction(step) ? isOtherItem : hasActed && isCertain) break;
    hasActed ||= isCertain && isAction(step);
  }
  return ahead;
}

/** The written steps that a run may still come to. */
export function stepsLeft(tool: Tool | undefined, { args, next }: Pick<Progress, 'args' | 'next'>): Step[] {
  const steps = tool ? allSteps(tool) : [];
  if (!next) return steps;
  const { moves } = planOf(tool, args!);
  const index = moves[next]?.index ?? steps.length;
  const loop = steps.findIndex(({ length = 0 }, at) => at + length >= index);
  return steps.slice(loop < 0 ? index : loop);
}
