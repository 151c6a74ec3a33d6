/**
 * Rewrites a JSON Schema in the few keywords that every provider takes. A page's schema may be anything, and
 * a provider refuses the whole request for one that it dislikes. What cannot be kept is said in words.
 */
import { isObject, type Arguments as Schema } from '../../form/fields';

export interface Portable {
  type?: string;
  description?: string;
  enum?: string[];
  items?: Portable;
  properties?: Record<string, Portable>;
  required?: string[];
  /** Has no other keyword beside it. */
  anyOf?: Portable[];
}

const TYPES = ['string', 'number', 'integer', 'boolean', 'array', 'object'];
const ANY_TYPE = ['string', 'number', 'boolean'];
const SAID_IN_WORDS = `format pattern default minimum maximum exclusiveMinimum exclusiveMaximum multipleOf
  minLength maxLength minItems maxItems uniqueItems`.split(/\s+/);

/** References can make a short schema endless, or huge. */
const MOST_DEPTH = 8;
const MOST_NODES = 2000;

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const objectOf = (value: unknown): Schema => (isObject(value) ? value : {});

function lookUp(root: unknown, reference: string): unknown {
  const steps = reference.split('/').slice(1);
  const down = (at: unknown, step: string): unknown =>
    (Object(at) as Schema)[step.replaceAll('~1', '/').replaceAll('~0', '~')];
  return reference.startsWith('#') ? steps.reduce(down, root) : undefined;
}

/** One schema with the properties of them all. It requires what `some` or `every` one of them does. */
function joined(parts: Schema[], requiredBy: 'some' | 'every'): Schema {
  const whole: Schema = Object.assign({}, ...parts);
  if (!parts.some(({ properties }) => isObject(properties))) return whole;
  const byName = new Map<string, Set<unknown>>();
  for (const [name, schema] of parts.flatMap(({ properties }) => Object.entries(objectOf(properties))))
    byName.set(name, (byName.get(name) ?? new Set()).add(schema));
  const properties = Array.from(byName, ([name, [...schemas]]) => [
    name,
    schemas.length > 1 ? { [requiredBy === 'some' ? 'allOf' : 'anyOf']: schemas } : schemas[0],
  ]);
  const required = [...byName.keys()].filter((name) =>
    parts[requiredBy]((part) => listOf(part.required).includes(name)),
  );
  return { ...whole, properties: Object.fromEntries(properties), required };
}

const choicesOf = (schema: Schema): unknown[] => ('const' in schema ? [schema.const] : listOf(schema.enum));

function typesOf(schema: Schema): string[] {
  const declared = [schema.type].flat().filter((type) => TYPES.includes(type as string)) as string[];
  if (declared.length) return declared;
  if (schema.properties) return ['object'];
  if (schema.items ?? schema.prefixItems) return ['array'];
  const ofChoices = ANY_TYPE.filter((type) => choicesOf(schema).some((choice) => typeof choice === type));
  return ofChoices.length ? ofChoices : ANY_TYPE;
}

/** `mask` is applied to every text of the page's. */
export function portableSchema(root: unknown, mask: (text: string) => string = String): Portable {
  let nodes = 0;

  /** The plain schemas that a value may fit, with no reference or union left at their top. */
  function alternatives(schema: unknown, depth: number): Schema[] {
    const { $ref, allOf, anyOf, oneOf, ...own } = objectOf(schema);
    if (depth > MOST_DEPTH || ++nodes > MOST_NODES) return [own];
    const inner = (part: unknown): Schema[] => alternatives(part, depth + 1);
    const referred = typeof $ref === 'string' ? [lookUp(root, $ref)] : [];
    const union = [...listOf(anyOf), ...listOf(oneOf)].flatMap(inner).filter(({ type }) => type !== 'null');
    const factors = [...[...referred, ...listOf(allOf)].map(inner), union].filter(({ length }) => length);
    return factors.reduce(
      (wholes, factor) =>
        wholes.length * factor.length > MOST_NODES
          ? wholes
          : wholes.flatMap((whole) => factor.map((part) => joined([part, whole], 'some'))),
      [own],
    );
  }

  function ofType(type: string, parts: Schema[], depth: number): Portable {
    const schema = joined(parts, 'every');
    const isChoice = parts.every((part) => choicesOf(part).length);
    const choices = isChoice ? [...new Set(parts.flatMap(choicesOf))].filter((one) => one !== null) : [];
    // Gemini's enums hold only text, and no empty one.
    const isEnum = type === 'string' && isChoice && choices.every((one) => one && typeof one === 'string');
    const isLabelled =
      parts.length > 1 && parts.every((part) => 'const' in part && typeof part.title === 'string');
    const labelOf = (part: Schema): string => `${JSON.stringify(part.const)} (${part.title as string})`;
    const notes = [
      isLabelled && `one of: ${parts.map(labelOf).join(', ')}`,
      !isLabelled && isChoice && !isEnum && `one of: ${JSON.stringify(choices)}`,
      ...SAID_IN_WORDS.map((word) => word in schema && `${word}: ${JSON.stringify(schema[word])}`),
    ].filter(Boolean);
    const about = [schema.description, !isLabelled && schema.title].find((text) => typeof text === 'string');
    const description = mask([about, notes.length && `(${notes.join('; ')})`].filter(Boolean).join(' '));

    const node: Portable = { type, ...(description && { description }) };
    const isLast = depth >= MOST_DEPTH || nodes > MOST_NODES;
    if (isEnum && choices.length) node.enum = (choices as string[]).map(mask);
    if (type === 'array') {
      const items = [schema.prefixItems, schema.items].flat().filter(isObject);
      node.items = isLast ? { type: 'string' } : convert({ anyOf: items }, depth + 1);
    }
    if (type === 'object' && !isLast) {
      const entries = Object.entries(objectOf(schema.properties));
      const required = entries.map(([name]) => name).filter((name) => listOf(schema.required).includes(name));
      node.properties = Object.fromEntries(entries.map(([name, part]) => [name, convert(part, depth + 1)]));
      if (required.length) node.required = required;
    }
    return node;
  }

  function convert(schema: unknown, depth: number): Portable {
    const parts = alternatives(schema, 0);
    const kinds = [...new Set(parts.flatMap(typesOf))].map((type) =>
      ofType(
        type,
        parts.filter((part) => typesOf(part).includes(type)),
        depth,
      ),
    );
    return kinds.length > 1 ? { anyOf: kinds } : kinds[0]!;
  }

  return ofType('object', alternatives(root, 0), 0);
}
