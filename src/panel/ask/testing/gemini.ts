/** `models/{model}:streamGenerateContent?alt=sse`, as a Gemini 3 model answers it. */
import { eachSchema, event, need, pieces } from './rules';

const SCHEMA_FIELDS =
  `type format title description nullable enum maxItems minItems properties required minProperties
  maxProperties minLength maxLength pattern example anyOf propertyOrdering default items minimum maximum`.split(
    /\s+/,
  );

function checkSchema(schema, path) {
  const { type, properties, required = [], items, anyOf } = schema;
  for (const field of Object.keys(schema))
    need(
      SCHEMA_FIELDS.includes(field),
      `Invalid JSON payload received. Unknown name "${field}" at '${path}'`,
    );
  if (anyOf) return need(Object.keys(schema).length === 1, `${path}: any_of must be the only field set`);
  need(typeof type === 'string', `${path}: schema didn't specify the schema type field`);
  need((type === 'array') === Boolean(items), `${path}.items: missing field, or not an array`);
  need(!properties || type === 'object', `${path}.properties: only allowed for OBJECT type`);
  need(!schema.enum || type === 'string', `${path}.enum: only allowed for STRING type`);
  for (const choice of schema.enum ?? [])
    need(choice && typeof choice === 'string', `${path}.enum: cannot be empty`);
  for (const name of required) need(properties?.[name], `${path}.required: property is not defined`);
}

const namesIn = (content, kind) => content?.parts.flatMap((part) => part[kind]?.name ?? []) ?? [];

export const gemini = {
  base: '/v1beta',
  endpoint: /^\/v1beta\/models\/[^/]+:streamGenerateContent\?alt=sse$/,
  keyOf: (headers) => headers['x-goog-api-key'],

  refusal(status, message) {
    if (status !== 401) return [status, { error: { code: status, message, status: 'INVALID_ARGUMENT' } }];
    const details = [{ '@type': 'type.googleapis.com/google.rpc.ErrorInfo', reason: 'API_KEY_INVALID' }];
    return [400, { error: { code: 400, message, status: 'INVALID_ARGUMENT', details } }];
  },

  read({ contents, tools = [] }, { signed }) {
    const declarations = tools.flatMap((tool) => tool.functionDeclarations);
    need(
      new Set(declarations.map(({ name }) => name)).size === declarations.length,
      'Duplicate function declaration',
    );
    for (const { name, parameters } of declarations) {
      need(
        /^[a-z_][\w.:-]{0,63}$/i.test(name),
        'Invalid function name. Must start with a letter or an underscore.',
      );
      if (!parameters) continue;
      need(
        Object.keys(parameters.properties ?? {}).length,
        'properties: should be non-empty for OBJECT type',
      );
      eachSchema(parameters, checkSchema);
    }
    need(contents.at(-1).role === 'user', 'Requests ending with a model turn are not supported.');
    contents.forEach((content, at) => {
      need(content.parts.length, `contents[${at}].parts: must not be empty`);
      need(
        String(namesIn(contents[at - 1], 'functionCall')) === String(namesIn(content, 'functionResponse')),
        'Please ensure that the number of function response parts is equal to the number of function call parts.',
      );
      // Of parallel calls, only the first is signed.
      const first = content.parts.find((part) => part.functionCall);
      if (!first) return;
      need(first.thoughtSignature, 'Function call is missing a thought_signature in functionCall parts.');
      need(signed.get(first.thoughtSignature) === first.functionCall.name, 'Corrupted thought signature.');
    });
    return {
      tools: declarations.map(({ name, description, parameters }) => ({
        name,
        description,
        schema: parameters,
      })),
      results: contents.flatMap(({ parts }) =>
        parts.flatMap((part) => part.functionResponse?.response.content ?? []),
      ),
    };
  },

  stream({ text = '', calls = [], isCutShort }, { sign, usage }) {
    const chunk = (parts, more = {}, rest = {}) =>
      event({ candidates: [{ content: { role: 'model', parts }, index: 0, ...more }], ...rest });
    const usageMetadata = { promptTokenCount: usage.input, candidatesTokenCount: usage.output };
    return [
      ...pieces(text).map((piece) => chunk([{ text: piece }])),
      ...calls.map(({ name, args = {} }, at) =>
        chunk([{ functionCall: { name, args }, ...(at === 0 && { thoughtSignature: sign(name) }) }]),
      ),
      chunk([{ text: '' }], { finishReason: isCutShort ? 'MAX_TOKENS' : 'STOP' }, { usageMetadata }),
    ];
  },
};
