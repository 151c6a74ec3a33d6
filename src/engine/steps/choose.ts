/** The `choose` step. */
import { expand, soleParam, spell } from '../../ir/template';
import type { StepOf } from '../../ir/types';
import { TIMINGS } from '../activity/timings';
import { makeChoice } from '../controls/choice/choice';
import type { ChoiceHand } from '../controls/choice/hand';
import { selectedIn } from '../controls/choice/native';
import { optionNamed } from '../controls/choice/wording';
import { standInFor } from '../controls/choice/widget';
import { isRendered } from '../dom';
import { Blocked } from '../outcomes';
import type { StepContext } from './context';
import { explainDelay } from './digest';
import { handOn } from './hand';
import { approach, press } from './press';
import { CHANGING, withTarget, type Target } from './target';

type Context = StepContext<StepOf<'choose'>>;

const UNMADE = 'the choice was complete';

function valueOf({ step, args }: StepContext): string | string[] {
  const { value = '', values } = step;
  const list = args[soleParam(value) ?? ''];
  const texts = values?.map((one) => expand(one, args)) ?? (Array.isArray(list) && list.map(spell));
  return texts ? [...new Set(texts)] : expand(value, args);
}

class Gone extends Error {}

/** A part of the widget is waited for and clicked as a step's own target is. */
async function pressPart(context: StepContext, findPart: () => Element | undefined): Promise<boolean> {
  let isPressed = false;
  let hasRested = false;
  const find = (): Element[] => {
    const part = findPart();
    if (!part && !context.pace.activity.pending('act-on-new') && !isPressed) throw new Gone();
    return part ? [part] : [];
  };
  const aimed: StepContext = {
    ...context,
    step: { op: 'choose', query: { parts: [] } },
    reader: { ...context.reader, find, explainMiss: () => 'its option was gone' },
    aim() {},
  };
  await withTarget(aimed, async (found) => {
    const target = await approach(aimed, found);
    if (target instanceof Blocked) return target;
    // A menu that opens under the pointer would open again, a moment after a click that came with the pointer.
    if (!hasRested && target.element.role === 'menuitem') {
      hasRested = true;
      return context.pace.settled('act-on-new', TIMINGS.press).then(() => CHANGING);
    }
    isPressed = true;
    // An option that went under the press may have acted on it, so it gets no second one.
    await press(aimed, target);
  }).catch((error: Error) => {
    if (!(error instanceof Gone)) throw error;
  });
  return isPressed;
}

function choiceHand(context: Context, target: Target): ChoiceHand {
  const { step, args, reader, pace, journal, timeoutMs } = context;
  let isFinishing = false;
  const vouch = (isMade: boolean): void => {
    isFinishing = isMade;
    journal.unfinished[isMade ? 'delete' : 'add'](UNMADE);
  };
  const touch = (element?: Element): void => {
    context.touch(element);
    vouch(isFinishing);
  };
  const hand = handOn({ ...context, touch }, target);
  return {
    ...hand,
    // A popup may come or go by frames and shadow animations, which are not seen as work.
    eventually: async (condition) =>
      (await hand.eventually(condition)) ||
      (await pace.within(TIMINGS.tickTimer, condition)) ||
      hand.eventually(condition),
    press: (part) => pressPart({ ...context, touch }, typeof part === 'function' ? part : () => part),
    settle: (isThorough) => pace.settled(isThorough ? 'act-on-old' : 'act-on-new', timeoutMs),
    finish(isCommand) {
      isFinishing = true;
      if (!isCommand) return;
      journal.filled.checkUnsent();
      journal.filled.noteSent();
    },
    vouch,
    explainDelay: () => explainDelay(context),
    refind() {
      const [drawn, other] = reader.find(step.query, args).filter(isRendered);
      return other || step.query.index !== undefined ? undefined : drawn;
    },
  };
}

export function choose(given: Context): Promise<void> {
  const { reader, journal } = given;
  const find: typeof reader.find = (...query) => [
    ...new Set(reader.find(...query).map((element) => standInFor(reader, element))),
  ];
  const context = { ...given, reader: { ...reader, find } };
  return withTarget(context, async (target) => {
    const holds = await makeChoice(choiceHand(context, target), target.element, valueOf(context)).finally(
      () => journal.unfinished.delete(UNMADE),
    );
    return holds instanceof Blocked
      ? holds
      : journal.filled.add({ field: target.element as HTMLElement, holds });
  });
}

/** For a choice that nothing had sent when its page was loaded again. A form's `<select>` may have come back without it. */
export function recallChoice(context: StepContext): void {
  const { step, args, reader, journal } = context;
  const [field, other] = reader.find(step.query!, args) as HTMLSelectElement[];
  if (field?.localName !== 'select' || !field.form || other || step.query!.index !== undefined) return;
  const isSelected = (text: string): unknown => optionNamed(selectedIn(field), text);
  journal.filled.add(
    { field, holds: () => !field.isConnected || [valueOf(context)].flat().every(isSelected) },
    true,
  );
}
