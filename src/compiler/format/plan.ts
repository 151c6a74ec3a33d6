/** The format of a plan, as the JSON Schema that editors get. The checker takes its keys from here. */

const typed = (type: string | string[], description: string): object => ({ description, type });
const ref = (name: string, description: string): object => ({
  description,
  allOf: [{ $ref: `#/definitions/${name}` }],
});
const closed = (properties: object, rules: object = {}): object => ({
  type: 'object',
  properties,
  additionalProperties: false,
  ...rules,
});

const SCALAR = ['string', 'number', 'boolean', 'null'];
const IGNORED = { description: 'Has no effect.' };
const OWN_KEYS = { patternProperties: { '^x-': {} } };

export const TEXT_KEYS = {
  equals: typed(SCALAR, 'It is exactly this.'),
  contains: { ...typed(['string', 'number'], 'It holds this text.'), minLength: 1 },
  absent: typed('boolean', 'True: there is none, or it is empty. False: there is one.'),
};

export const LIST_KEYS = {
  length: { ...typed('integer', 'There are this many items.'), minimum: 0 },
  min: { ...typed('integer', 'There are at least this many items.'), minimum: 1 },
  contains: ref('rows', 'Some item has each of these fields with these values.'),
  excludes: ref('rows', 'No item has all of these fields with these values.'),
  first: ref('row', 'The first item has these fields with these values.'),
};

export const EXPECT_KEYS = {
  ok: typed('boolean', 'Whether the call succeeds. The default is true.'),
  skipped: typed('boolean', "Whether the tool's guard skips it."),
  message: ref('text', "The envelope's message."),
  value: ref('text', 'The value that the tool returns.'),
  list: ref('list', 'The items that the tool returns.'),
  data: {
    ...typed('object', 'By field, the object or the download that the tool returns.'),
    minProperties: 1,
    additionalProperties: { anyOf: [{ $ref: '#/definitions/text' }, { $ref: '#/definitions/list' }] },
  },
};

export const STEP_KEYS = {
  gherkin: typed('string', 'A caption.'),
  id: { ...typed('string', 'Lets later steps use its result, as {{steps.ID.value}}.'), pattern: '^[\\w-]+$' },
  tool: typed('string', 'The tool to call.'),
  params: typed('object', 'Its arguments. Null leaves one out.'),
  expect: { description: 'What the call must return.', ...closed(EXPECT_KEYS) },
  open: typed('string', 'In place of a tool: a view to go to, or a path that starts with /.'),
};

export const PLAN_KEYS = {
  version: { description: 'The version of the format.', const: 1 },
  scenario: { type: 'object', properties: { name: typed('string', 'What the plan shows.') } },
  before: {
    ...typed(['string', 'array'], 'The plans whose steps run first, such as sign-in.'),
    items: { type: 'string' },
  },
  steps: {
    type: 'array',
    minItems: 1,
    items: closed(STEP_KEYS, { ...OWN_KEYS, dependencies: { params: ['tool'], expect: ['tool'] } }),
  },
  $schema: IGNORED,
  app: IGNORED,
  irHash: IGNORED,
  generatedAt: IGNORED,
};

export const PLAN_SCHEMA = {
  $schema: 'http://json-schema.org/draft-07/schema#',
  description: 'A stored sequence of calls, with what each must return.',
  ...closed(PLAN_KEYS, { ...OWN_KEYS, required: ['steps'] }),
  definitions: {
    text: { anyOf: [{ type: SCALAR }, closed(TEXT_KEYS, { minProperties: 1 })] },
    list: closed(LIST_KEYS, { minProperties: 1 }),
    row: { type: 'object', minProperties: 1, additionalProperties: { type: SCALAR } },
    rows: {
      anyOf: [
        { $ref: '#/definitions/row' },
        { type: 'array', minItems: 1, items: { $ref: '#/definitions/row' } },
      ],
    },
  },
};
