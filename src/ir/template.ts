import type { Args, Query } from './types';

export const PLACEHOLDER = /\{\{\s*([A-Za-z0-9_.]+)\s*\}\}/g;

/** The param names in a template, in order, repeats included. */
export function placeholders(template: string | undefined): string[] {
  return template?.split(PLACEHOLDER).filter((_, at) => at % 2) ?? [];
}

/** The param's name, if the template is one placeholder and nothing else. */
export function soleParam(template = ''): string | undefined {
  const [before, name, after, other] = template.trim().split(PLACEHOLDER);
  return before || after || other ? undefined : name;
}

/** An argument as text. A file is known by its name. */
export function spell(value: Args[string]): string {
  if (Array.isArray(value)) return value.map(spell).join(', ');
  if (typeof value === 'object') return value.name;
  // `String` would give a small number an exponent. Adding zero drops the sign of `-0`.
  return typeof value === 'number'
    ? (value + 0).toLocaleString('en', { useGrouping: false, maximumSignificantDigits: 21 })
    : String(value);
}

/** Fills in a template in one pass, so an argument that looks like a placeholder stays text. */
export function expand(
  template: string,
  args: Args,
  write: (text: string, name: string) => string = (text) => text,
): string {
  return template.replace(PLACEHOLDER, (_, name: string) =>
    Object.hasOwn(args, name) ? write(spell(args[name]!), name) : '',
  );
}

export function queryParams(query: Query | undefined): string[] {
  return query?.parts.flatMap((part) => part.preds?.flatMap((pred) => placeholders(pred.value)) ?? []) ?? [];
}
