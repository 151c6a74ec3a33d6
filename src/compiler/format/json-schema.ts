import type { MapShape, Shape } from './shape';

type Schema = Record<string, unknown>;

/** Mappings with these nouns hold themselves, so they are defined once and referred to. */
const RECURSIVE = ['component', 'step', 'field'];

/** The JSON Schema of a kind of file, for editors. It is draft 7, which they all understand. */
export function toJsonSchema(root: Shape): Schema {
  const definitions: Schema = {};

  function ofMap({ keys, required = {}, unless, single }: MapShape): Schema {
    const needs = Object.keys(required).length ? { required: Object.keys(required) } : {};
    return {
      type: 'object',
      properties: Object.fromEntries(Object.entries(keys).map(([key, shape]) => [key, describe(shape)])),
      ...(single ? { minProperties: 1, maxProperties: 1 } : { patternProperties: { '^x-': {} } }),
      additionalProperties: false,
      ...(unless ? { anyOf: [needs, { required: [unless] }] } : needs),
    };
  }

  function constrain(shape: Shape): Schema {
    switch (shape.kind) {
      case 'ignored':
        return {};
      case 'text':
        return shape.values ? { enum: shape.values } : { type: ['string', 'number', 'boolean'] };
      case 'boolean':
        return { type: 'boolean' };
      case 'integer':
        return { type: 'integer', minimum: shape.min, maximum: shape.max };
      case 'list':
        return { type: 'array', items: describe(shape.of) };
      case 'record':
        return { type: 'object', additionalProperties: describe(shape.of) };
      case 'either':
        return { anyOf: [constrain(shape.text), constrain(shape.other)] };
      case 'map':
        if (!RECURSIVE.includes(shape.noun)) return ofMap(shape);
        if (!definitions[shape.noun]) {
          definitions[shape.noun] = {};
          definitions[shape.noun] = ofMap(shape);
        }
        return { $ref: `#/definitions/${shape.noun}` };
    }
  }

  const describe = (shape: Shape): Schema => ({ description: shape.description, ...constrain(shape) });
  const schema = describe(root);
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    ...schema,
    ...(Object.keys(definitions).length && { definitions }),
  };
}
