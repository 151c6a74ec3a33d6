import type { OfferedTool } from '../../extension/messages';

type Properties = Record<string, { type?: string | string[] } | undefined>;

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    // The tool knows best how to refuse it.
    return text;
  }
}

/**
 * Gives command-line words the types that a page's own tool declares. A layer's tools get them as text,
 * since the engine reads numbers and booleans by their declared type.
 */
export function typedArgs(words: Record<string, unknown>, tool?: OfferedTool): Record<string, unknown> {
  if (!tool || tool.layerId) return words;
  const { properties } = (tool.inputSchema ?? {}) as { properties?: Properties };
  const typed = Object.entries(words).map(([name, word]) => {
    const isText = [properties?.[name]?.type ?? 'string'].flat().includes('string');
    return [name, isText || typeof word !== 'string' ? word : parseJson(word)];
  });
  return Object.fromEntries(typed);
}
