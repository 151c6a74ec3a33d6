/** The `drag` step. It is the same for HTML drag and drop as for a page that follows the pointer itself. */
import type { StepOf } from '../../ir/types';
import { nextFrame, now } from '../activity/clock';
import { TIMINGS } from '../activity/timings';
import { boxOf, isRendered } from '../dom';
import type { Point } from '../input/device';
import { overhear, viewOf } from '../input/events';
import { elementAt, reach } from '../input/hit-test';
import { Blocked, Failure } from '../outcomes';
import type { StepContext } from './context';
import { digest } from './digest';
import { itemLike, watchLanding } from './landing';
import { approach } from './press';
import { isUnchecked, noReaction } from './reaction';
import { CHANGING, findOne, staysPut, withTarget, type Target } from './target';

type Context = StepContext<StepOf<'drag'>>;

/** In pixels. The first is past the browser's own threshold, and the second past that of most libraries. */
const NUDGES = [6, 12];
/** Pixels past the middle. A list tells before from after by the half, and by the way that the pointer goes. */
const ARRIVAL = [0, 1, 2];

const UNDROPPED = 'the drop';

const atDestination = ({ step }: Context, { reason }: Blocked): Blocked =>
  new Blocked(() => `its destination${step.to.target ? ` '${step.to.target}'` : ''}: ${reason()}`);

function findDestination(context: Context): Element | Blocked {
  const found = findOne({
    ...context,
    step: { ...context.step, target: undefined, ...context.step.to },
    aim() {},
  });
  return found instanceof Blocked ? atDestination(context, found) : found;
}

async function moveTo(
  { reader, device, pace }: Context,
  near: Element,
  x: number,
  y: number,
): Promise<Point> {
  const point = { hit: elementAt(reader, near.ownerDocument, x, y) ?? near, x, y };
  await device.move(point);
  await nextFrame();
  await pace.proceed();
  return point;
}

/** Goes by boxes, since a page may cover or switch off what it drags over. `spot` was free before the drag. */
async function arrive(context: Context, to: Element, spot: number[], heading: number[]): Promise<Point> {
  // Near an edge, a list would scroll on under the pointer.
  const block = boxOf(to).height * 2 < innerHeight ? 'center' : 'nearest';
  to.scrollIntoView({ block, inline: 'nearest', behavior: 'instant' });
  const { left, top, width, height } = boxOf(to);
  const [x, y] = [left + width * spot[0]!, top + height * spot[1]!];
  await nextFrame();
  let point!: Point;
  for (const past of ARRIVAL)
    point = await moveTo(context, to, x + past * heading[0]!, y + past * heading[1]!);
  return point;
}

/** Where a point is in an element, as fractions of its box. */
function spotIn(element: Element, { x, y }: Point): number[] {
  const { left, top, width, height } = boxOf(element);
  return [(x - left) / width, (y - top) / height];
}

/** Takes the target from under the pointer to its destination. Gives the turn of the release. */
async function carry(context: Context, target: Target, to: Element, spot: number[]): Promise<number> {
  const { reader, device, pace, journal, timeoutMs } = context;
  const { element, x, y } = target;
  const settle = (): Promise<boolean> => pace.settled('act-on-new', TIMINGS.press, journal.lastAction!.turn);
  const inward = spotIn(element, target)[0]! > 0.5 ? -1 : 1;
  const heading = spotIn(to, target).map((fraction) => Number(fraction < 0) - Number(fraction > 1));
  let point: Point;
  journal.unfinished.add(UNDROPPED);
  await device.down(target);
  try {
    // A drag may begin only after a short hold.
    await settle();
    for (const nudge of NUDGES) await moveTo(context, element, x + nudge * inward, y);
    await settle();
    const shown = await pace.until(timeoutMs, () => {
      const latest = to.isConnected ? to : findDestination(context);
      return latest instanceof Blocked || isRendered(latest)
        ? latest
        : atDestination(context, new Blocked(() => 'hidden'));
    });
    point = await arrive(context, shown, spot, heading);
    await pace.within(TIMINGS.dragDwell, () => false);
    await settle();
    point.hit = elementAt(reader, shown.ownerDocument, point.x, point.y) ?? shown;
  } catch (error) {
    // Wherever else it was let go, it might stay.
    await device.move(target).finally(() => device.up());
    throw error;
  } finally {
    journal.unfinished.delete(UNDROPPED);
  }
  const turn = pace.activity.beginTurn();
  await device.up(point);
  return turn;
}

async function dragAndJudge(context: Context, target: Target, to: Element, spot: number[]): Promise<void> {
  const { pace, journal, timeoutMs } = context;
  const { activity } = pace;
  const { element } = target;
  const item = itemLike(element, to);
  // A row that is held by a handle at its edge must stay in its column.
  if (item && item !== element) spot[0] = spotIn(item, target)[0]!;
  const { hasLanded, isAstray } = watchLanding(context, target, to, item);
  const heard = new Set<string>();
  const views = [element, to].map(viewOf);
  const stopListening = overhear(views, ['dragover', 'drop', 'dragend'], ({ type }) => {
    heard.add(type);
    pace.watcher.wake();
  });
  let turn: number;
  try {
    context.touch(element);
    journal.filled.noteSent();
    turn = await carry(context, target, to, spot);
    // The browser ends a real drag a moment after the release.
    await pace.within(
      TIMINGS.press,
      () => !heard.has('dragover') || heard.has('drop') || heard.has('dragend'),
    );
  } finally {
    stopListening();
  }
  const needsEvidence = isUnchecked(context) || (heard.has('dragover') && !heard.has('drop'));
  await pace.settled(needsEvidence ? 'vague' : 'act-on-new', timeoutMs);
  // What was not taken slides back first, perhaps by a script's own animation.
  for (const until = now() + TIMINGS.animation; needsEvidence && element.isConnected && now() < until;)
    if (await staysPut(context, element, 2)) break;
  if (isAstray()) throw new Failure('the list put it somewhere else');
  const isTaken = (): unknown =>
    hasLanded() || activity.isAnswered(turn) || activity.isWriting(turn) || journal.lastAction!.dialogAt;
  if (needsEvidence && !(await pace.beforeSettled(timeoutMs, isTaken)))
    throw noReaction(context, 'nothing took the drop; add a wait_for if its answer shows elsewhere');
}

async function dragTarget(context: Context, found: Target): Promise<Blocked | void> {
  const { reader, journal } = context;
  const to = findDestination(context);
  if (to instanceof Blocked) return to;
  if (to === found.element) throw new Failure('it is its own destination');
  // A zone may show only once the drag has begun.
  const free = isRendered(to) && reach(reader, to);
  if (free instanceof Blocked) return atDestination(context, free);
  const spot = free ? spotIn(to, free) : [0.5, 0.5];
  // That may have scrolled the source away.
  const grip = found.needsHover ? found : reach(reader, found.element);
  const target = grip instanceof Blocked ? grip : await approach(context, { ...found, ...grip });
  if (target instanceof Blocked) return target;
  if (await journal.filled.restore()) return digest(context).then(() => CHANGING);
  return dragAndJudge(context, target, to, spot);
}

export const drag = (context: Context): Promise<void> =>
  withTarget(context, (target) => dragTarget(context, target));
