import { member } from '../../engine/dom';
import { isSecretField } from '../../engine/query/secret-field';

/** The params of a page's `<form toolname>` tool that go into secret fields. Its schema does not say. */
export function formSecrets(tool: string): string[] {
  const forms = new Set(
    [...document.querySelectorAll('form[toolname]')].filter(
      (form) => member(form, 'getAttribute').call(form, 'toolname') === tool,
    ),
  );
  if (!forms.size) return [];
  return [...document.querySelectorAll<HTMLInputElement>('input[name],textarea[name],select[name]')]
    .filter((field) => forms.has(field.form!) && !/checkbox|radio/.test(field.type) && isSecretField(field))
    .map(({ name }) => name);
}
