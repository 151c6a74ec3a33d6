import { isSecretName } from '../../ir/secrets';

const NAMING_ATTRIBUTES = ['type', 'autocomplete', 'name', 'id', 'aria-label', 'placeholder', 'data-testid'];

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
  return (
    names.some((name) => name && isSecretName(name)) ||
    /disc|circle|square/.test(getComputedStyle(element).getPropertyValue('-webkit-text-security'))
  );
}
