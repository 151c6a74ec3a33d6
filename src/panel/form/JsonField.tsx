import type { FieldProps } from '@rjsf/utils';
import { useState, type ChangeEvent, type ReactNode } from 'react';
import { FieldRow } from './FieldRow';
import { holdsSecret } from './secrets';

/** One value, typed as JSON. */
export function JsonField({
  name,
  schema,
  required,
  formData,
  fieldPathId,
  onChange,
  registry,
}: FieldProps): ReactNode {
  const json = JSON.stringify(formData) ?? '';
  // What was typed is shown for as long as it stands for the value.
  const [typed, setTyped] = useState({ text: json, json });

  function change({ target }: ChangeEvent<HTMLTextAreaElement>): void {
    let value: unknown;
    try {
      value = target.value.trim() ? JSON.parse(target.value) : undefined;
      target.setCustomValidity('');
    } catch {
      target.setCustomValidity('Write this value as JSON. Text needs "quotes".');
    }
    setTyped({ text: target.value, json: JSON.stringify(value) ?? '' });
    onChange(value, fieldPathId.path);
  }

  return (
    <FieldRow
      id={fieldPathId.$id}
      name={name}
      type={`${schema.type ?? 'any'}, as JSON`}
      required={required}
      description={schema.description}
    >
      <textarea
        id={fieldPathId.$id}
        className="mono"
        data-secret={holdsSecret(name, undefined, registry.formContext.secrets)}
        rows={1}
        spellCheck={false}
        placeholder={required ? '' : 'left out'}
        value={typed.json === json ? typed.text : json}
        onChange={change}
      />
    </FieldRow>
  );
}
