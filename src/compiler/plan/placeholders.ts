/** What a plan's texts may stand for. Any other `{{…}}` is plain text, as it is to the reference. */

export type Placeholder =
  | { kind: 'unique' | 'digits' | 'braces' }
  | { kind: 'secret'; name: string }
  | { kind: 'steps'; id: string; path: string[] };

export const PLAN_PLACEHOLDER = /\{\{([^{}]*)\}\}/g;

export const PLACEHOLDER_ROOTS = ['unique', 'secret', 'steps', 'braces'];

/** `inside` is what stands between the braces. */
export function parsePlaceholder(inside: string): Placeholder | undefined {
  const [root, second, ...path] = inside.trim().split('.');
  if ((root === 'unique' || root === 'braces') && second === undefined) return { kind: root };
  if (root === 'unique' && second === 'digits' && !path.length) return { kind: 'digits' };
  if (root === 'secret' && second) return { kind: root, name: [second, ...path].join('.') };
  return root === 'steps' && second && path.length ? { kind: root, id: second, path } : undefined;
}

export const placeholdersIn = (text: string): Placeholder[] =>
  Array.from(text.matchAll(PLAN_PLACEHOLDER), ([, inside]) => parsePlaceholder(inside!) ?? []).flat();

/** Writes a text so that it stands for itself. */
export const asPlainText = (text: string): string => text.replaceAll('{{', '{{braces}}');
