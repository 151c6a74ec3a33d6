import { isSecretName, plainParams } from '../../ir/secrets';
import { placeholders } from '../../ir/template';
import type { Tool } from '../../ir/types';

const NAMING_ATTRIBUTES = ['type', 'autocomplete', 'name', 'id', 'aria-label', 'placeholder', 'data-testid'];

/** The browser's own style gives this to every `type=password`. */
const hidesItsText = (element: Element): boolean =>
  /disc|circle|square/.test(getComputedStyle(element).getPropertyValue('-webkit-text-security'));

/** Whether what is typed here must be kept out of history, traces and files. To test many fields, pass their labels. */
export function isSecretField(
  element: Element,
  ownLabels: Iterable<Element> = (element as HTMLInputElement).labels ?? [],
): boolean {
  const root = element.getRootNode() as Document;
  const labels = [
    ...ownLabels,
    ...(element.getAttribute('aria-labelledby')?.split(' ') ?? []).map((id) => root.getElementById?.(id)),
  ];
  const names = [
    ...NAMING_ATTRIBUTES.map((name) => element.getAttribute(name)),
    ...labels.map((label) => label?.textContent),
  ];
  return names.some((name) => name && isSecretName(name)) || hidesItsText(element);
}

/** The params of a fill's `value` that its field shows to be secret. Only a real password field overrules the layer. */
export const secretsTypedInto = (
  field: Element,
  value: string | undefined,
  tool: Tool,
  labels?: Iterable<Element>,
): string[] =>
  placeholders(value).filter((name) =>
    plainParams(tool).includes(name) ? hidesItsText(field) : isSecretField(field, labels),
  );
