import type { Args, Query } from './types';

export const PLACEHOLDER = /\{\{\s*([A-Za-z0-9_.]+)\s*\}\}/g;

/** The param names in a template, in order, repeats included. */
export function placeholders(template: string | undefined): string[] {
  return template?.split(PLACEHOLDER).filter((_, at) => at % 2) ?? [];
}

/** `String` would give a small number an exponent. Adding zero drops the sign of `-0`. */
const spell = (value: Args[string]): string =>
  typeof value === 'number'
    ? (value + 0).toLocaleString('en', { useGrouping: false, maximumSignificantDigits: 21 })
    : String(value);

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
