export type Arguments = Record<string, unknown>;

/** A parameter that one control can show. */
export interface Field {
  name: string;
  type: 'string' | 'number' | 'integer' | 'boolean';
  required: boolean;
  description?: string;
  choices?: unknown[];
}

const TYPES: unknown[] = ['string', 'number', 'integer', 'boolean'];
const FIELD_KEYWORDS = ['type', 'description', 'enum', 'title'];
const ROOT_KEYWORDS = ['type', 'properties', 'required', 'description', 'title', '$schema'];

export const isObject = (value: unknown): value is Arguments =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

function fieldOf(name: string, schema: unknown, required: unknown): Field | undefined {
  if (!isObject(schema) || !TYPES.includes(schema.type)) return undefined;
  if (Object.keys(schema).some((keyword) => !FIELD_KEYWORDS.includes(keyword))) return undefined;
  return {
    name,
    type: schema.type as Field['type'],
    required: Array.isArray(required) && required.includes(name),
    description: [schema.description, schema.title].find((text) => typeof text === 'string'),
    choices: Array.isArray(schema.enum) ? schema.enum : undefined,
  };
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

/** An empty box means "left out", so it cannot show an empty text. */
export function canShow({ type, choices }: Field, value: unknown): boolean {
  if (choices) return choices.includes(value);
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
