import type { Args, Query } from './types';

export const PLACEHOLDER = /\{\{\s*([A-Za-z0-9_.]+)\s*\}\}/g;

/** The param names in a template, in order, repeats included. */
export function placeholders(template: string | undefined): string[] {
  return template?.split(PLACEHOLDER).filter((_, at) => at % 2) ?? [];
}

/** Fills in a template in one pass, so an argument that looks like a placeholder stays text. */
export function expand(
  template: string,
  args: Args,
  write: (text: string, name: string) => string = (text) => text,
): string {
  return template.replace(PLACEHOLDER, (_, name: string) =>
    Object.hasOwn(args, name) ? write(String(args[name]), name) : '',
  );
}

export function queryParams(query: Query | undefined): string[] {
  return query?.parts.flatMap((part) => part.preds?.flatMap((pred) => placeholders(pred.value)) ?? []) ?? [];
}
