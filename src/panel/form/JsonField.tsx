import type { FieldProps } from '@rjsf/utils';
import { useState, type ChangeEvent, type ReactNode } from 'react';
import { FieldRow } from './FieldRow';
import { isObject } from './fields';

const SHAPE_KEYWORDS = [
  'properties',
  'patternProperties',
  'items',
  'enum',
  'const',
  'oneOf',
  'anyOf',
  'allOf',
  '$ref',
];

/** Whether a schema says too little of a value's shape for fields to be made from it. */
export function isOpenEnded(schema: unknown): boolean {
  if (!isObject(schema)) return true;
  if (SHAPE_KEYWORDS.some((keyword) => keyword in schema) || isObject(schema.additionalProperties))
    return false;
  return schema.type === undefined || schema.type === 'object' || schema.type === 'array';
}

/** One value, typed as JSON. */
export function JsonField({
  name,
  schema,
  required,
  formData,
  fieldPathId,
  onChange,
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
        rows={1}
        spellCheck={false}
        placeholder={required ? '' : 'left out'}
        value={typed.json === json ? typed.text : json}
        onChange={change}
      />
    </FieldRow>
  );
}
