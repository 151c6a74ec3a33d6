import { MAX_TIMEOUT_MS, PARAM_TYPES } from '../../ir/vocabulary';
import { boolean, either, ignored, integer, list, map, oneOf, record, text, type ValueOf } from './shape';

const query = text('Components and predicates, such as Row[title="{{title}}"] Delete.', 'query');
const needsQuery = { required: { query: 'compile.query-missing' } } as const;
const property = text("A property of the query's last component.", 'property');

const anyStep = {
  when: text('Skip the step if this is blank once its {{params}} are filled in.', 'template'),
  then: text('A signal to wait for after the step.', 'signal'),
  timeout_ms: integer('How long the step may wait, in milliseconds. The default is 5000.', MAX_TIMEOUT_MS),
};

const anyAction = {
  ...anyStep,
  dialog: oneOf('How to answer a native dialog that the step opens.', ['accept', 'dismiss'], 'compile.step'),
};

export const STEP_BODIES = {
  fill: map(
    'fill',
    'Replace the content of a field.',
    { query, value: text('What to enter. Left out, the field is cleared.', 'template'), ...anyAction },
    needsQuery,
  ),
  click: map('click', 'Click an element.', { query, ...anyAction }, needsQuery),
  keypress: map(
    'keypress',
    'Press one key in the focused element.',
    { key: text('A key name, such as Enter, Tab or Escape.'), ...anyAction },
    { required: { key: 'compile.keypress' } },
  ),
  wait_for: map('wait_for', 'Wait for a query, a view or a signal.', {
    query,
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

const STEP = map('step', 'One action or wait.', STEP_BODIES, { single: true });

const PARAM = map(
  'param',
  'One argument of the tool.',
  {
    name: text('Written as {{name}} in values, URLs, predicates and when.'),
    type: oneOf('The default is string.', [...PARAM_TYPES, 'enum'], 'manifest.param-type'),
    required: boolean('Whether a call must give it. Steps that use an omitted param are skipped.'),
    description: text('Tells the agent what to pass.'),
    values: list('The choices of an enum.', text('One choice.')),
    secret: boolean(
      'Mask its value in history, traces and messages. false: its name does not make it secret.',
    ),
  },
  { required: { name: 'manifest.param-name' } },
);

const RETURNS = map('returns', 'What to read after the last step.', {
  description: text("Says what the result means; it is added to the tool's description."),
  value: map('value', 'Return one property of the first match.', { query, property }, needsQuery),
  list: map(
    'list',
    'Return one object for each match.',
    {
      rows: query,
      fields: record(
        'The keys of each object, and the property that each is read from.',
        either(
          property,
          map(
            'field',
            'The long form of a field.',
            { property },
            { required: { property: 'compile.prop-unresolved' } },
          ),
        ),
      ),
    },
    { required: { rows: 'compile.query-missing' } },
  ),
});

const TOOL = map(
  'tool',
  'One tool that an agent can call.',
  {
    name: text('Unique in the layer: up to 128 letters, digits, "_", "-" and ".".'),
    description: text('Tells the agent what the tool does.'),
    mode: oneOf(
      'live (the default) may act; api may only wait and read.',
      ['live', 'api'],
      'manifest.tool-mode',
    ),
    ensure_view: text("Offer the tool only on this view's route, and look names up in that view.", 'view'),
    params: list("The tool's arguments.", PARAM),
    guard: map('guard', 'Skip the steps if their work is already done.', {
      present: map('present', 'Skip the steps if the query has a match.', { query }, needsQuery),
      absent: map('absent', 'Skip the steps if the query has no match.', { query }, needsQuery),
    }),
    steps: list('What to do, in order.', STEP),
    fail_on: map(
      'fail_on',
      "Fail with the page's own words when the query newly matches after an action.",
      { query, property },
      needsQuery,
    ),
    returns: RETURNS,
  },
  { required: { name: 'manifest.tool-name' }, closed: true },
);

const toolName = text('The name of a tool.', 'tool');

const JOURNEY = map(
  'journey',
  'Tools that are usually called in this order.',
  {
    name: text('Unique among the journeys.'),
    description: text('What the journey achieves.'),
    steps: list(
      'Each tool suggests the next one in its result.',
      either(
        toolName,
        map(
          'journey step',
          'A tool, and why it comes next.',
          { tool: toolName, reason: text('Shown with the suggestion to call this tool.') },
          { required: { tool: 'compile.journey-ref' } },
        ),
      ),
    ),
  },
  { required: { name: 'manifest.journey-name' } },
);

/** A YAML file in `.sightkick/`. */
export const LAYER_FILE = map('tool-layer file', 'Tools and journeys over a Sightmap corpus.', {
  version: text('The format version: 1.'),
  name: text("The layer's name. The default is the name of the app folder."),
  corpus: text('The corpus folder, relative to .sightkick/. The default is ../.sightmap.'),
  ignore_requests: list(
    'Requests that are never waited for, such as a long poll. Those of all files are joined.',
    text('A route, such as /events/**.'),
  ),
  tools: list('The tools. Those of all files are joined.', TOOL),
  journeys: list('Sequences of tools, which become guidance.', JOURNEY),
  ...ignored('$schema'),
});

export type LayerFile = ValueOf<typeof LAYER_FILE>;
export type ToolEntry = ValueOf<typeof TOOL>;
export type ParamEntry = ValueOf<typeof PARAM>;
export type StepEntry = ValueOf<typeof STEP>;
export type ReturnsEntry = ValueOf<typeof RETURNS>;
export type JourneyEntry = ValueOf<typeof JOURNEY>;
