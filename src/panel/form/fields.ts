import { hasFileKeys, isFile } from '../../ir/file';

export type Arguments = Record<string, unknown>;

/** A parameter that one control can show. */
export interface Field {
  name: string;
  type: 'string' | 'number' | 'integer' | 'boolean' | 'file';
  /** The argument is an array of that type. */
  list?: boolean;
  required: boolean;
  description?: string;
  choices?: unknown[];
  /** What the tool uses when it is left out. */
  fallback?: unknown;
}

const TYPES: unknown[] = ['string', 'number', 'integer', 'boolean'];
const FIELD_KEYWORDS = ['type', 'description', 'enum', 'title', 'default'];
const ROOT_KEYWORDS = ['type', 'properties', 'required', 'description', 'title', '$schema'];

export const isObject = (value: unknown): value is Arguments =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const hasOnly = (schema: Arguments, ...more: string[]): boolean =>
  Object.keys(schema).every((keyword) => FIELD_KEYWORDS.includes(keyword) || more.includes(keyword));

function typeOf(schema: unknown): Pick<Field, 'type' | 'choices'> | undefined {
  if (!isObject(schema)) return undefined;
  const { type, properties, enum: choices } = schema;
  if (isObject(properties) && hasFileKeys(properties)) return { type: 'file' };
  if (!TYPES.includes(type) || !hasOnly(schema)) return undefined;
  return { type: type as Field['type'], choices: Array.isArray(choices) ? choices : undefined };
}

function fieldOf(name: string, schema: unknown, required: unknown): Field | undefined {
  if (!isObject(schema)) return undefined;
  const list = schema.type === 'array' && hasOnly(schema, 'items');
  const type = typeOf(list ? schema.items : schema);
  return (
    type && {
      name,
      ...type,
      list,
      required: Array.isArray(required) && required.includes(name),
      description: [schema.description, schema.title].find((text) => typeof text === 'string'),
      fallback: schema.default,
    }
  );
}

/** The fields of a schema as plain as a layer's. Any other needs the full JSON Schema form. */
export function flatFields(schema: object = {}): Field[] | undefined {
  const isPlain = Object.entries(schema).every(
    ([keyword, value]) =>
      ROOT_KEYWORDS.includes(keyword) || (keyword === 'additionalProperties' && value === false),
  );
  const { properties = {}, required } = schema as Arguments;
  if (!isPlain || !isObject(properties)) return undefined;
  const fields = Object.entries(properties).map(([name, field]) => fieldOf(name, field, required));
  return fields.every((field) => field !== undefined) ? fields : undefined;
}

/** An empty box means "left out", so it cannot show an empty text or an empty list. */
export function canShow(field: Field, value: unknown): boolean {
  const { type, list, choices } = field;
  if (list) {
    const isLine = (item: string): boolean => item.trim() !== '' && !/[\r\n]/.test(item);
    const isTyped = !choices && type !== 'file';
    const fits = (item: unknown): boolean =>
      isTyped && typeof item === 'string' ? isLine(item) : canShow({ ...field, list: false }, item);
    return Array.isArray(value) && value.length > 0 && value.every(fits);
  }
  if (choices) return choices.includes(value);
  if (type === 'file') return isFile(value);
  return value !== '' && typeof value === (type === 'integer' ? 'number' : type);
}

/** Sets one argument, or with undefined leaves it out. */
export function withArgument(args: Arguments, name: string, value: unknown): Arguments {
  return Object.fromEntries(
    Object.entries({ ...args, [name]: value }).filter(([, item]) => item !== undefined),
  );
}

/** Whether a number in it has more digits than a JavaScript number holds, so that another would be sent. */
export function holdsRoundedNumber(value: unknown): boolean {
  if (typeof value === 'number') return Math.abs(value) > Number.MAX_SAFE_INTEGER;
  return typeof value === 'object' && value !== null && Object.values(value).some(holdsRoundedNumber);
}

export function parseArguments(json: string): { args: Arguments } | { problem: string } {
  try {
    const args: unknown = JSON.parse(json.trim() || '{}');
    return isObject(args)
      ? { args }
      : { problem: 'The arguments must be one JSON object, such as {"name": "value"}.' };
  } catch (error) {
    return { problem: `This is not JSON: ${(error as Error).message}` };
  }
}
