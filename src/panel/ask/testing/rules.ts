/** What the scripted server's formats share. Each rule is one that a provider documents or is known to enforce. */
export class Refusal extends Error {
  constructor(
    message,
    readonly status = 400,
  ) {
    super(message);
  }
}

export function need(condition, message, status = undefined) {
  if (!condition) throw new Refusal(message, status);
}

/** Visits a schema and every schema in it. */
export function eachSchema(schema, visit, path = 'parameters') {
  need(typeof schema === 'object' && schema && !Array.isArray(schema), `${path}: not a schema`);
  visit(schema, path);
  for (const [name, part] of Object.entries(schema.properties ?? {}))
    eachSchema(part, visit, `${path}.properties[${name}]`);
  if (schema.items) eachSchema(schema.items, visit, `${path}.items`);
  for (const word of ['anyOf', 'oneOf', 'allOf'])
    schema[word]?.forEach((part, at) => eachSchema(part, visit, `${path}.${word}[${at}]`));
}

const TYPES = ['string', 'number', 'integer', 'boolean', 'array', 'object', 'null'];

/** The rules that Anthropic and OpenAI have in common. */
export function checkJsonTools(tools) {
  need(new Set(tools.map(({ name }) => name)).size === tools.length, 'Tool names must be unique.');
  for (const { name, schema } of tools) {
    need(/^[\w-]{1,64}$/.test(name), `Invalid tool name '${name}'.`);
    need(
      schema?.type === 'object' && !['oneOf', 'anyOf', 'allOf', 'enum', 'not'].some((word) => word in schema),
      `Invalid schema for '${name}': it must have type 'object', and no oneOf, anyOf, allOf, enum or not at the top level.`,
    );
    eachSchema(schema, ({ type = [], items, required = [] }, path) => {
      const types = [type].flat();
      need(
        types.every((one) => TYPES.includes(one)) && Array.isArray(required),
        `${path}: invalid JSON Schema`,
      );
      need(
        !types.includes('array') || items,
        `Invalid schema for '${name}': ${path}: array schema missing items.`,
      );
    });
  }
}

/** Text as a stream delivers it. */
export const pieces = (text) => text.match(/.{1,12}/gsu) ?? [];

export const argumentsOf = ({ args = {} }) => (typeof args === 'string' ? args : JSON.stringify(args));

export const event = (data, name = undefined) =>
  `${name ? `event: ${name}\n` : ''}data: ${typeof data === 'string' ? data : JSON.stringify(data)}\n\n`;
