/**
 * Takes the place of `engine/run/column-search.ts` in the runtime's build, which has no room for it. A query that
 * needs an undrawn column stays in doubt, and the run says so.
 */
import type { Field } from '../ir/types';
import type { Reading } from '../engine/run/reading';

export function learnColumns({ reader, args }: Reading, { query, extractor }: Field): void {
  reader.undrawnColumns(reader.find(query!, args), extractor);
}

export const fillColumns = (): boolean => false;

export function learnForAction(): void {}

export function searchColumns(): void {}
