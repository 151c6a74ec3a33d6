import { EFFECTS, PARAM_TYPES } from '../../ir/vocabulary';
import { GUARD, needsQuery, property, query } from './queries';
import { RETURNS } from './returns';
import { boolean, either, ignored, list, map, oneOf, text, type ValueOf } from './shape';
import { STEP, STEPS } from './steps';

const defaultValue = text('Used when the argument is omitted.');

const PARAM = map(
  'param',
  'One argument of the tool.',
  {
    name: text('Written as {{name}} in values, URLs, predicates and when.'),
    type: oneOf('The default is string.', [...PARAM_TYPES, 'enum', 'path', 'file'], 'manifest.param-type'),
    list: boolean('The argument is an array of this type.'),
    default: either(defaultValue, list(defaultValue.description, defaultValue)),
    required: boolean('Whether a call must give it. Steps that use an omitted param are skipped.'),
    description: text('Tells the agent what to pass.'),
    values: list('The choices of an enum.', text('One choice.')),
    secret: boolean(
      'Mask its value in history, traces and messages. false: its name does not make it secret.',
    ),
  },
  { required: { name: 'manifest.param-name' } },
);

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
    guard: GUARD,
    steps: STEPS,
    fail_on: map(
      'fail_on',
      "Fail with the page's own words when the query newly matches after an action.",
      { query, property },
      needsQuery,
    ),
    on_fail: list('Steps that tidy up after a failure. The result is still that failure.', STEP),
    returns: RETURNS,
    effect: oneOf(
      'What a call does to the app. The default is read if no step acts, and otherwise write.',
      EFFECTS,
      'manifest.tool-effect',
    ),
    input: oneOf(
      'The tool works only with real input, so a page cannot call it.',
      ['real'],
      'manifest.tool-input',
    ),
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
export type JourneyEntry = ValueOf<typeof JOURNEY>;
