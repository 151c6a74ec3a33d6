/** The `upload` step. */
import { accepts } from '../../ir/file';
import { soleParam } from '../../ir/template';
import type { FileArgument } from '../../ir/types';
import { after, microtasks } from '../activity/clock';
import { TIMINGS } from '../activity/timings';
import { contains, describe, matches, nearest } from '../dom';
import { dragOf } from '../input/drag-events';
import { notify } from '../input/events';
import { catchChoosers, FILE_INPUT, transferOf } from '../input/files';
import { elementAt, looksClickable } from '../input/hit-test';
import { Blocked, Failure } from '../outcomes';
import type { StepContext } from './context';
import { approach, press } from './press';
import { isUnchecked } from './reaction';
import { isDisabled, withTarget, type Target } from './target';

/** False if the target does not take files in this way. */
type Way = (context: StepContext, target: Target, files: FileArgument[]) => Promise<Blocked | boolean>;

const UNDELIVERED = 'it was given the files';

/** The file input that an element is, labels or holds, if there is just one. */
function inputOf({ reader }: StepContext, element: Element): HTMLInputElement | undefined {
  const own = nearest<HTMLLabelElement>(element, 'label')?.control ?? element;
  const [input, other] = matches(own, FILE_INPUT)
    ? [own]
    : reader.selectAll(FILE_INPUT).filter((inside) => contains(element, inside));
  return other ? undefined : (input as HTMLInputElement | undefined);
}

/** A script may give an input what its chooser would not. */
function refuseUnfit(input: HTMLInputElement, files: FileArgument[]): void {
  if (input.webkitdirectory) throw new Failure('it takes a folder, not files');
  if (files.length > 1 && !input.multiple) throw new Failure(`it takes one file, not ${files.length}`);
  const unfit = files.find((file) => !accepts(input.accept, file));
  if (unfit)
    throw new Failure(
      `it takes ${input.accept}, and not "${unfit.name}" (${unfit.type || 'of no known type'})`,
    );
}

async function give(context: StepContext, input: HTMLInputElement, files: FileArgument[]): Promise<void> {
  const { pace, journal, timeoutMs } = context;
  refuseUnfit(input, files);
  const given = transferOf(files).files;
  const [first] = given;
  context.touch(input);
  journal.unfinished.delete(UNDELIVERED);
  input.files = given;
  notify(input, 'input', 'change');
  await microtasks();
  // A page that takes the files over often empties the input, so that the same ones can be chosen again.
  const isTakenOver = (): boolean =>
    pace.watcher.hasReacted() || pace.activity.hasEffect(journal.lastAction!.turn);
  const hasAnswered = await pace.beforeSettled(
    timeoutMs,
    () => isTakenOver() || journal.lastAction!.dialogAt,
  );
  const holds = (): boolean => input.isConnected && input.files![0] === first;
  if (!holds() && !isTakenOver()) throw new Failure('the page did not keep the file');
  if (hasAnswered) return;
  journal.filled.add({ field: input, holds });
  journal.unfinished.add('its form was sent with the files');
}

const byChooser: Way = async (context, found, files) => {
  const { reader, device, pace, timeoutMs } = context;
  const target = await approach(context, found);
  if (target instanceof Blocked) return target;
  let input: HTMLInputElement | undefined;
  const stopCatching = catchChoosers(reader.roots(), (asking) => {
    input ??= inputOf(context, asking);
    pace.watcher.wake();
  });
  try {
    const blocked = await press(context, target);
    if (blocked) return blocked;
    await pace.beforeSettled(timeoutMs, () => input);
  } finally {
    // A real click lets the page open a chooser for some time yet.
    if (input || !device.isTrusted) stopCatching();
    else after(TIMINGS.activation, stopCatching);
  }
  if (input) await give(context, input, files);
  return Boolean(input);
};

const byDrop: Way = async (context, { element, hit, x, y }, files) => {
  const { reader, pace, journal, timeoutMs } = context;
  const contents = (): string => `${element.ownerDocument.body.textContent} ${reader.selectAll('*').length}`;
  const had = contents();
  const drag = dragOf(transferOf(files));
  context.touch(element);
  await drag.over({ hit, x, y });
  // The zone itself may be laid over the target once files come near.
  await pace.settled('act-on-new', TIMINGS.press, journal.lastAction!.turn);
  await drag.over({ hit: elementAt(reader, element.ownerDocument, x, y) ?? hit, x, y });
  const turn = pace.activity.beginTurn();
  journal.unfinished.delete(UNDELIVERED);
  if (!(await drag.end(true))) return false;
  if (!isUnchecked(context)) return true;
  // Many pages take every drop, only to keep the browser from opening the file. A highlight comes and goes.
  await pace.settled('fresh', timeoutMs);
  if (await pace.beforeSettled(timeoutMs, () => pace.activity.hasEffect(turn) || contents() !== had))
    return true;
  throw new Failure('the page did nothing with the dropped file; add a wait_for if its answer comes late');
};

export async function upload(context: StepContext): Promise<void> {
  const files = [context.args[soleParam(context.step.value)!] ?? []].flat() as FileArgument[];
  if (!files.length) return;
  if (!files.every((file) => file.name)) throw new Failure(`${context.step.value} is not a file`);
  if (files.some(({ text, base64 }) => (text ?? base64) === undefined))
    throw new Failure('the file was too large to keep when the extension stopped');
  const { unfinished } = context.journal;
  return withTarget(context, async (target) => {
    const input = inputOf(context, target.element);
    if (input) return isDisabled(input) ? new Blocked(() => 'disabled') : give(context, input, files);
    for (const way of looksClickable(target.element) ? [byChooser, byDrop] : [byDrop, byChooser]) {
      unfinished.add(UNDELIVERED);
      const outcome = await way(context, target, files).finally(() => unfinished.delete(UNDELIVERED));
      if (outcome) return outcome === true ? undefined : outcome;
    }
    throw new Failure(`${describe(target.element)} opened no file chooser, and took no drop`);
  });
}
