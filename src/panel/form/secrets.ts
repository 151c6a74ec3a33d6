import { maskNamed } from '../../extension/mask-named';
import { holdsMask, isSecretName, plainParams } from '../../ir/secrets';
import type { Tool } from '../../ir/types';
import { isObject, type Arguments } from './fields';

/** What is known of a tool's params beyond their names. */
export interface Secrecy {
  /** Secret, though they may not look it. */
  marked: string[];
  /** Not secret, though they may look it. */
  plain?: string[];
}

export const secrecyOf = (tool: Tool | undefined, alsoMarked: string[] = []): Secrecy => ({
  marked: [...(tool?.secrets ?? []), ...alsoMarked],
  plain: tool && plainParams(tool),
});

const isSecret = (name: string, { marked, plain }: Secrecy): boolean =>
  marked.includes(name) || (isSecretName(name) && !plain?.includes(name));

/** Whether a value is secret, or has a secret at some depth. */
export function holdsSecret(name: string, value: unknown, known: Secrecy): boolean {
  if (isSecret(name, known)) return true;
  const parts = Array.isArray(value) || isObject(value) ? Object.entries(value) : [];
  return parts.some(([key, part]) => holdsSecret(key, part, known));
}

export const withMasks = (args: Arguments, known: Secrecy): Arguments =>
  maskNamed(args, (name) => isSecret(name, known));

/** What is left to keep or send again once secret and masked values are gone. */
export function withoutSecrets(args: Arguments, known: Secrecy): Arguments {
  const clean = (value: unknown): unknown =>
    Array.isArray(value) ? value.map(clean) : isObject(value) ? withoutSecrets(value, known) : value;
  return Object.fromEntries(
    Object.entries(args)
      .filter(([name]) => !isSecret(name, known))
      .map(([name, value]) => [name, clean(value)])
      .filter(([, value]) => !holdsMask(value)),
  );
}

/** The names of the properties, at any depth, that a JSON Schema marks as not to be shown. */
export function markedSecrets(schema: unknown): string[] {
  if (typeof schema !== 'object' || schema === null) return [];
  return Object.entries(schema).flatMap(([name, part]) =>
    isObject(part) && (part.format === 'password' || part.writeOnly === true) ? [name] : markedSecrets(part),
  );
}
