import * as z from 'zod';
import {
  CONTROL_STATES,
  EFFECTS,
  EXTRACTOR_KINDS,
  FIELD_TYPES,
  IR_VERSION,
  MAX_CLICKS,
  MAX_ROW_LIMIT,
  MAX_TIMEOUT_MS,
  MODIFIER_KEYS,
  MOUSE_BUTTONS,
  PARAM_TYPES,
  PREDICATE_OPS,
  PRIVACY_LEVELS,
  TOOL_NAME,
  TRANSFORMS,
} from './vocabulary';

// Otherwise zod probes `new Function`, which the extension's CSP reports as a violation.
z.config({ jitless: true });

const template = z.string().describe('Text in which {{name}} stands for an argument.');

export const refinementSchema = z.union([
  z.object({
    pattern: z.string().describe('A JavaScript regular expression; yields group 1, else the whole match.'),
    flags: z.string().optional(),
    keep: z.boolean().optional().describe('With no match, keep the value; otherwise it becomes empty.'),
  }),
  z.object({ transform: z.enum(TRANSFORMS) }),
]);

export const extractorSchema = z.object({
  kind: z.enum(EXTRACTOR_KINDS),
  attr: z.string().optional(),
  state: z.enum(CONTROL_STATES).optional(),
  column: z.string().optional().describe('For `cell`: the header of the column, or its place as `#3`.'),
  within: z.string().optional().describe('Read the first descendant that matches this CSS selector list.'),
  get each() {
    return extractorSchema.optional().describe('For `nested`: what to read from the match of `within`.');
  },
  join: z.string().optional().describe('For `nested`: read every match, and join the non-empty values.'),
  refine: z.array(refinementSchema).optional().describe('Applied to the value in order.'),
});

export const predicateSchema = z.object({
  property: z.string().optional(),
  extractor: extractorSchema,
  op: z.enum(PREDICATE_OPS),
  value: template,
  ci: z.boolean().optional().describe('Ignore case.'),
});

export const partSchema = z.object({
  locators: z.array(z.string()).min(1).describe('CSS selectors; an element may match any of them.'),
  preds: z.array(predicateSchema).optional(),
});

export const querySchema = z.object({
  parts: z.array(partSchema).min(1).describe('Outermost first; the last part is the target.'),
  index: z.int().min(0).optional(),
});

const conditionSchema = z.object({ kind: z.enum(['present', 'absent']), query: querySchema });

export const moreSchema = z
  .object({ kind: z.enum(['scroll', 'click']), query: querySchema, target: z.string().optional() })
  .describe('What to scroll or click to bring more rows.');

const anyStep = {
  if: conditionSchema.optional().describe('The step runs only if this holds on the settled page.'),
  more: moreSchema.optional(),
  when: template.optional().describe('The step is skipped if this expands to blank.'),
  target: z.string().optional().describe('A label for messages; never used to select.'),
  timeoutMs: z.int().min(0).max(MAX_TIMEOUT_MS).optional(),
  needs: z.array(z.string()).optional().describe('Without `when`, the step is skipped if one is omitted.'),
};
const anyAction = {
  ...anyStep,
  dialog: z.enum(['accept', 'dismiss']).optional(),
  opens: z.literal('tab').optional().describe('The later steps run in the tab that this one opens.'),
};

export const stepSchema = z.discriminatedUnion('op', [
  z.object({ op: z.literal('fill'), query: querySchema, value: template.optional(), ...anyAction }),
  z.object({
    op: z.literal('click'),
    query: querySchema,
    count: z.int().min(1).max(MAX_CLICKS).optional(),
    button: z.enum(MOUSE_BUTTONS).optional(),
    keys: z.array(z.enum(MODIFIER_KEYS)).optional(),
    ...anyAction,
  }),
  z.object({ op: z.literal('hover'), query: querySchema, ...anyAction }),
  z.object({
    op: z.literal('drag'),
    query: querySchema,
    to: z.object({ query: querySchema, target: z.string().optional() }),
    ...anyAction,
  }),
  z.object({
    op: z.literal('upload'),
    query: querySchema,
    value: template.describe('One placeholder, which names a file or a list of files.'),
    ...anyAction,
  }),
  z.object({
    op: z.literal('choose'),
    query: querySchema,
    value: template.optional().describe('One choice, or one placeholder that names a list of them.'),
    values: z.array(template).optional().describe('In place of `value`: the whole set of a multiple choice.'),
    ...anyAction,
  }),
  z.object({
    op: z.literal('forEach'),
    value: template.describe('One placeholder, which names a list. In the loop it stands for one item.'),
    length: z.int().min(1).describe('How many of the steps that follow are the loop.'),
    ...anyStep,
  }),
  z.object({ op: z.literal('keypress'), key: z.string().min(1), ...anyAction }),
  z.object({
    op: z.literal('waitFor'),
    view: z.string().optional(),
    route: z.string().optional(),
    query: querySchema.optional(),
    state: z.enum(['attached', 'gone']).optional(),
    isThen: z
      .boolean()
      .optional()
      .describe('It is skipped when the `if` of the step before it does not hold.'),
    ownTimeout: z
      .boolean()
      .optional()
      .describe('The author wrote the default timeout, so a call cannot replace it.'),
    ...anyStep,
  }),
  z.object({ op: z.literal('goto'), url: template.min(1), ...anyAction }),
  z.object({
    op: z.literal('navigate'),
    view: z.string().optional(),
    route: z.string().min(1),
    ...anyAction,
  }),
]);

const paging = {
  more: moreSchema.optional(),
  limit: z.int().min(1).max(MAX_ROW_LIMIT).optional(),
};

const ownField = z.object({
  property: z.string().optional(),
  extractor: extractorSchema.optional(),
  type: z.enum(FIELD_TYPES).optional(),
  query: querySchema.optional().describe('Looked for inside the row that holds the field, if there is one.'),
  ...paging,
});

export interface Field extends z.infer<typeof ownField> {
  fields?: Record<string, Field>;
}

const fieldSchema: z.ZodType<Field> = z.object({
  ...ownField.shape,
  get fields() {
    return z
      .record(z.string(), fieldSchema)
      .optional()
      .describe('In place of `extractor`: the field is a list, with an object for each match of `query`.');
  },
});

export const returnSchema = z.object({
  description: z.string().optional(),
  kind: z.enum(['value', 'list', 'object', 'download']),
  query: querySchema.optional(),
  extractor: extractorSchema.optional(),
  fields: z.record(z.string(), fieldSchema).optional(),
  ...paging,
});

const scalarSchema = z.union([z.string(), z.number(), z.boolean()]);

const single = {
  description: z.string().optional(),
  enum: z.array(z.string()).optional(),
  properties: z
    .record(z.string(), z.object({ type: z.literal('string'), description: z.string().optional() }))
    .optional()
    .describe('An object is always a file, and these are its keys.'),
  required: z.array(z.string()).optional(),
};

export const paramSchema = z.object({
  type: z.enum([...PARAM_TYPES, 'object', 'array']),
  ...single,
  items: z.object({ type: z.enum([...PARAM_TYPES, 'object']), ...single }).optional(),
  default: z.union([scalarSchema, z.array(scalarSchema)]).optional(),
});

export const suggestionSchema = z.object({
  tool: z.string(),
  reason: z.string().optional(),
  when: z.enum(['now', 'after_navigation']),
  view: z.string().optional(),
});

export const toolSchema = z.object({
  name: z.string().regex(TOOL_NAME),
  description: z.string().optional(),
  mode: z.enum(['live', 'api']),
  inputSchema: z.object({
    type: z.literal('object'),
    properties: z.record(z.string(), paramSchema),
    required: z.array(z.string()).optional(),
  }),
  ensureView: z.object({ view: z.string(), route: z.string() }).optional(),
  guard: conditionSchema.optional(),
  steps: z.array(stepSchema),
  returns: returnSchema.optional(),
  guidance: z.array(suggestionSchema).optional(),
  failOn: z
    .object({ query: querySchema, extractor: extractorSchema.optional(), target: z.string().optional() })
    .optional()
    .describe('A new match after an action fails the run, with its text as the message.'),
  secrets: z.array(z.string()).optional().describe('Params marked `secret: true`, or that fill a password.'),
  notSecrets: z.array(z.string()).optional().describe('Params marked `secret: false`.'),
  paths: z.array(z.string()).optional().describe('Params of `type: path`.'),
  onFail: z.array(stepSchema).optional().describe('Tidies up after a failure.'),
  effect: z.enum(EFFECTS).optional().describe('The default is read if no step acts, and otherwise write.'),
  input: z.literal('real').optional().describe('The tool works only with real input.'),
});

export const privacyRuleSchema = z.object({
  level: z.enum(PRIVACY_LEVELS),
  locators: z.array(z.string()).min(1),
  route: z.string().optional().describe('The route of the view that declares it; absent for a global.'),
});

export const viewSchema = z.object({ name: z.string(), route: z.string() });

export const irSchema = z.object({
  version: z.literal(IR_VERSION),
  name: z.string(),
  views: z.array(viewSchema),
  tools: z.array(toolSchema),
  privacy: z.array(privacyRuleSchema).optional(),
  ignoreRequests: z.array(z.string()).optional().describe('Routes of requests that are never waited for.'),
});
