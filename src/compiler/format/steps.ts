import { MAX_CLICKS, MAX_TIMEOUT_MS, MODIFIER_KEYS, MOUSE_BUTTONS } from '../../ir/vocabulary';
import { IF, MORE, needsQuery, query } from './queries';
import { either, integer, list, map, oneOf, text, type EntryOf, type MapShape, type Shape } from './shape';

const anyStep = {
  if: IF,
  when: text('Skip the step if this is blank once its {{params}} are filled in.', 'template'),
  then: text('A signal to wait for after the step.', 'signal'),
  timeout_ms: integer('How long the step may wait, in milliseconds. The default is 5000.', MAX_TIMEOUT_MS),
};

const anyAction = {
  ...anyStep,
  dialog: oneOf('How to answer a native dialog that the step opens.', ['accept', 'dismiss'], 'compile.step'),
  opens: oneOf('The later steps run in the tab or pop-up that this one opens.', ['tab'], 'compile.step'),
};

const onTarget = { query, more: MORE };
const needs = (key: string): Pick<MapShape, 'required'> => ({
  required: { ...needsQuery.required, [key]: 'compile.step' },
});
const choice = text(
  'The text of an option, or a date as YYYY-MM-DD. A list is a whole multiple choice.',
  'template',
);

const loopKeys = {
  in: text('A list param, as {{ids}}.', 'template'),
  as: text('What the steps call the item.'),
  ...anyStep,
};

export interface LoopEntry extends EntryOf<typeof loopKeys> {
  steps?: StepEntry[];
}

const FOR_EACH: Shape<LoopEntry> = map(
  'for_each',
  'Run steps for each item of a list.',
  {
    ...loopKeys,
    get steps(): Shape<StepEntry[]> {
      return STEPS;
    },
  },
  { required: { in: 'compile.for-each', as: 'compile.for-each', steps: 'compile.for-each' } },
);

const plainBodies = {
  fill: map(
    'fill',
    'Replace the content of a field.',
    { ...onTarget, value: text('What to enter. Left out, the field is cleared.', 'template'), ...anyAction },
    needsQuery,
  ),
  click: map(
    'click',
    'Click an element.',
    {
      ...onTarget,
      count: integer('2 is a double click.', MAX_CLICKS, 1),
      button: oneOf('The default is left.', MOUSE_BUTTONS, 'compile.step'),
      keys: list('The keys to hold down.', oneOf('A key to hold down.', MODIFIER_KEYS, 'compile.step')),
      ...anyAction,
    },
    needsQuery,
  ),
  choose: map(
    'choose',
    'Make a choice in a select, a radio group, a menu, a combobox or a date picker.',
    { ...onTarget, value: either(choice, list(choice.description, choice)), ...anyAction },
    needsQuery,
  ),
  hover: map(
    'hover',
    'Move the pointer to an element, and leave it there.',
    { ...onTarget, ...anyAction },
    needsQuery,
  ),
  drag: map(
    'drag',
    'Drag an element onto another.',
    { ...onTarget, to: text('Where to drop it.', 'query'), ...anyAction },
    needs('to'),
  ),
  upload: map(
    'upload',
    'Give files to a file input, its label, a button that opens the chooser, or a drop zone.',
    { ...onTarget, file: text('A param of type file, as {{photo}}.', 'template'), ...anyAction },
    needs('file'),
  ),
  keypress: map(
    'keypress',
    'Press one key in the focused element.',
    { key: text('A key name, such as Enter, Tab or Escape.'), ...anyAction },
    { required: { key: 'compile.keypress' } },
  ),
  wait_for: map('wait_for', 'Wait for a query, a view or a signal.', {
    ...onTarget,
    view: text('Wait until this is the active view.', 'view'),
    signal: text('Wait until this signal of the corpus holds.', 'signal'),
    state: oneOf(
      'attached: hidden matches count too. gone: wait until no match is shown.',
      ['attached', 'gone'],
      'compile.wait-for-shape',
    ),
    ...anyStep,
  }),
  goto: map(
    'goto',
    'Load a URL.',
    { url: text('An http(s) URL, or one relative to the page.', 'template'), ...anyAction },
    { required: { url: 'compile.goto' } },
  ),
  navigate: map(
    'navigate',
    'Go to a view, unless already there.',
    { view: text('A view whose route has no wildcards or params.', 'view'), ...anyAction },
    { required: { view: 'compile.nav' } },
  ),
};

export const STEP_BODIES = { ...plainBodies, for_each: FOR_EACH };

export interface StepEntry extends EntryOf<typeof plainBodies> {
  for_each?: LoopEntry;
}

export const STEP = map('step', 'One action or wait.', STEP_BODIES, { single: true });
export const STEPS: Shape<StepEntry[]> = list('What to do, in order.', STEP);
