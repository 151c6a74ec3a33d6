import { isSecretName, MASK } from '../../ir/secrets';
import { isObject, type Arguments } from './fields';

export const holdsMask = (value: unknown): boolean => JSON.stringify(value)?.includes(MASK) ?? false;

/** Whether a value is secret, or has a secret at some depth. `known` names secrets that do not look it. */
export function holdsSecret(name: string, value: unknown, known: readonly string[]): boolean {
  if (known.includes(name) || isSecretName(name)) return true;
  const parts = Array.isArray(value) || isObject(value) ? Object.entries(value) : [];
  return parts.some(([key, part]) => holdsSecret(key, part, known));
}

/** What is left to keep or send again once secret and masked values are gone. */
export function withoutSecrets(args: Arguments, known: readonly string[]): Arguments {
  const clean = (value: unknown): unknown =>
    Array.isArray(value) ? value.map(clean) : isObject(value) ? withoutSecrets(value, known) : value;
  return Object.fromEntries(
    Object.entries(args)
      .filter(([name]) => !known.includes(name) && !isSecretName(name))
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
