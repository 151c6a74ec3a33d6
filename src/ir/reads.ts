/** A result taken apart into the queries that it makes, for what checks them one by one. */
import type { Extractor, Field, More, Query, Return } from './types';

export interface Read {
  /** The keys that lead to it from the result. */
  path: string[];
  /** With the rows that it is looked for in. */
  query: Query;
  isList: boolean;
  isNested: boolean;
  more?: More;
  extractor?: Extractor;
  /** What is read from each match itself. */
  fields: Record<string, Extractor>;
}

function readsIn(field: Field, isList: boolean, path: string[], outer: Query['parts']): Read[] {
  const { query: own, extractor, more } = field;
  const parts = [...outer, ...(own?.parts ?? [])];
  const entries = Object.entries(field.fields ?? {});
  const inner = entries.flatMap(([key, one]) => readsIn(one, Boolean(one.fields), [...path, key], parts));
  if (!own) return inner;
  const fields = Object.fromEntries(
    entries.flatMap(([key, one]) => (one.query ? [] : [[key, one.extractor!]])),
  );
  const isNested = outer.length > 0;
  return [{ path, query: isNested ? { parts } : own, isList, isNested, more, extractor, fields }, ...inner];
}

export const isSamePath = (one: string[] = [], other: string[] = []): boolean =>
  JSON.stringify(one) === JSON.stringify(other);

export const readsOf = (returns: Return | undefined): Read[] =>
  returns ? readsIn(returns, returns.kind === 'list', [], []) : [];
