import type { FileArgument } from './types';

const KEYS = ['name', 'type', 'text', 'base64'];

/** Checks a file argument. `refuse` is told what it should have been. */
export function fileOf(value: unknown, refuse: (expected: string) => never): FileArgument {
  const entries = Object.entries(typeof value === 'object' ? (value ?? {}) : {}).filter(
    ([, part]) => part != null,
  );
  const file = Object.fromEntries(entries) as unknown as FileArgument;
  const isWellFormed =
    entries.every(([key, part]) => KEYS.includes(key) && typeof part === 'string') &&
    file.name &&
    (file.text === undefined) !== (file.base64 === undefined);
  return isWellFormed ? file : refuse('a file: {name, text} or {name, base64}, with an optional type');
}
