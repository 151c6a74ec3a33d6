import type { OfferedTool } from '../../extension/messages';

interface Schema {
  type?: string | string[];
  items?: Schema;
  properties?: Record<string, Schema | undefined>;
}

type Declaring = { inputSchema?: unknown };

const schemaOf = ({ inputSchema }: Declaring, name: string): Schema | undefined =>
  (inputSchema as Schema | undefined)?.properties?.[name];

const allows = (schema: Schema | undefined, type: string): boolean =>
  [schema?.type ?? 'string'].flat().includes(type);

export const takesList = (tool: Declaring, name: string): boolean => allows(schemaOf(tool, name), 'array');

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    // The tool knows best how to refuse it.
    return text;
  }
}

function typed(word: unknown, schema?: Schema): unknown {
  if (Array.isArray(word)) return word.map((item) => typed(item, schema?.items));
  if (typeof word !== 'string' || allows(schema, 'string')) return word;
  const parsed = parseJson(word);
  const isLoneItem = schema?.type === 'array' && !Array.isArray(parsed);
  return isLoneItem ? [typed(word, schema.items)] : parsed;
}

/**
 * Gives command-line words the types that a page's own tool declares. A layer's tools get them as text,
 * since the engine reads numbers and booleans by their declared type.
 */
export function typedArgs(words: Record<string, unknown>, tool?: OfferedTool): Record<string, unknown> {
  if (!tool || tool.layerId) return words;
  return Object.fromEntries(
    Object.entries(words).map(([name, word]) => [name, typed(word, schemaOf(tool, name))]),
  );
}
