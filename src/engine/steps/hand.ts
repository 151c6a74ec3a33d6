import { excerpt } from '../../ir/excerpt';
import { placeholders } from '../../ir/template';
import { microtasks } from '../activity/clock';
import type { Hand } from '../controls/control';
import type { TextField } from '../controls/value';
import { isRendered } from '../dom';
import { reach } from '../input/hit-test';
import { Blocked, Failure } from '../outcomes';
import { isSecretField } from '../query/secret-field';
import type { StepContext } from './context';
import { hasLostRow, isStale } from './identity';
import { approach, press } from './press';
import { focusField, type Target } from './target';

/** A nameless, empty field that stands where another did may be the next question, and not the same one. */
function latest<Field extends HTMLElement>({ reader, step, args }: StepContext, field: Field): Field {
  if (field.isConnected || step.query!.index !== undefined) return field;
  const [drawn, other] = reader.find(step.query!, args) as TextField[];
  const { name, id, type } = field as HTMLElement as TextField;
  const isSame = drawn && !other && drawn.type === type && (drawn.name || drawn.id) === (name || id);
  return isSame && (name || id || drawn.value) ? (drawn as HTMLElement as Field) : field;
}

function refusal({ step, secrets, reader }: StepContext, field: Element): Failure {
  const { value, type } = field as TextField;
  const mayQuote =
    value &&
    !/checkbox|radio/.test(type) &&
    !placeholders(step.value).some((name) => secrets.includes(name)) &&
    !isSecretField(field) &&
    !reader.withholds(field);
  return new Failure(
    `the page refused the value${mayQuote ? ` (the field showed ${JSON.stringify(excerpt(value))})` : ''}`,
  );
}

/** The middle of a row or a wrapper is not its checkbox. */
function narrowed({ reader }: StepContext, target: Target, field: Element): Target {
  const point = field !== target.element && isRendered(field) && reach(reader, field);
  if (!point || point instanceof Blocked) return target;
  const matchesNow = (): Element[] => (isStale(target) ? target.matchesNow() : [field]);
  return { ...target, ...point, element: field, matchesNow };
}

export function handOn(context: StepContext, target: Target): Hand {
  const { device, reader, pace, timeoutMs } = context;
  const eventually = async (condition: () => unknown): Promise<boolean> =>
    Boolean(condition()) || pace.beforeSettled(timeoutMs, condition);
  return {
    device,
    reader,
    eventually,
    touch: context.touch,
    proceed: () => pace.proceed(),
    focus: (field) => focusField(context, target, field),
    latest: (field) => latest(context, field),
    hasLostRow: () => hasLostRow(target),

    async click(field) {
      const ready = await approach(context, narrowed(context, target, field));
      return ready instanceof Blocked ? ready : press(context, ready);
    },

    async confirm(field, isTaken, undo) {
      await microtasks();
      if (await eventually(isTaken)) return;
      const failure = refusal(context, field);
      undo?.();
      throw failure;
    },
  };
}
