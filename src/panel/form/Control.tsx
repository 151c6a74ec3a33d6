import type { ChangeEvent, KeyboardEvent, ReactNode } from 'react';
import { textOf } from '../ui/cells';
import type { Field } from './fields';

export interface ControlProps {
  id: string;
  field: Field;
  secret: boolean;
  /** Shown while it is empty. */
  blank: string;
  /** Undefined while it is left out. */
  value: unknown;
  onChange(value: unknown): void;
}

/** Enter runs the tool, as in a one-line field; Shift+Enter starts a new line. */
export function submitOnEnter(event: KeyboardEvent<HTMLTextAreaElement>): void {
  if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
  event.preventDefault();
  event.currentTarget.form!.requestSubmit();
}

export function blankText(required: boolean | undefined, fallback: unknown): string {
  if (fallback !== undefined) return `left out (default: ${textOf(fallback)})`;
  return required ? '' : 'left out';
}

export function Control({ id, field, secret, blank, value, onChange }: ControlProps): ReactNode {
  const { type, required, description } = field;
  const common = { id, required, 'aria-describedby': description && `${id}-about` };
  const choices = field.choices ?? (type === 'boolean' ? [true, false] : undefined);

  if (choices) {
    const at = choices.indexOf(value);
    return (
      <select
        {...common}
        data-blank={at < 0}
        value={at < 0 ? '' : at}
        onChange={({ target }) => onChange(choices[target.selectedIndex - 1])}
      >
        <option value="">{blank || 'choose…'}</option>
        {choices.map((choice, i) => (
          <option key={i} value={i}>
            {textOf(choice) || '""'}
          </option>
        ))}
      </select>
    );
  }

  const isText = type === 'string';
  const typed = {
    ...common,
    placeholder: blank,
    autoComplete: 'off',
    spellCheck: false,
    value: (value as string | number | undefined) ?? '',
    onChange: ({ target }: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>) =>
      onChange(target.value === '' ? undefined : isText ? target.value : Number(target.value)),
  };
  if (!isText)
    return <input {...typed} type="number" step={type === 'integer' ? 1 : 'any'} data-secret={secret} />;
  if (secret) return <input {...typed} type="password" />;
  return <textarea {...typed} rows={1} onKeyDown={submitOnEnter} />;
}
