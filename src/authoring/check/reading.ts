import type { Compilation } from '../../compiler/types';
import type { Reading } from './probes';

export interface Scope {
  compilation: Compilation;
  view?: string;
}

/** Names are looked up in the page's view first. A string is what is wrong with the query. */
export function compileReading(text: string, { compilation, view }: Scope): Reading | string | undefined {
  if (!text.trim()) return undefined;
  const inView = compilation.query(text, view);
  const { query, components } = inView.query ? inView : compilation.query(text);
  if (!query) return inView.diagnostics.find(({ severity }) => severity === 'error')?.message;
  const readable = components.at(-1)!.properties.filter(({ extractor }) => extractor);
  return { query, text, fields: Object.fromEntries(readable.map((one) => [one.name, one.extractor!])) };
}
