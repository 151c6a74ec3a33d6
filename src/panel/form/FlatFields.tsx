import { useId, type ChangeEvent, type KeyboardEvent, type ReactNode } from 'react';
import { textOf } from '../ui/cells';
import { FieldRow } from './FieldRow';
import { canShow, withArgument, type Field } from './fields';
import { Leftovers, type FieldsProps } from './Leftovers';
import { holdsSecret } from './secrets';

interface ControlProps {
  id: string;
  field: Field;
  secret: boolean;
  /** Undefined while it is left out. */
  value: unknown;
  onChange(value: unknown): void;
}

/** Enter runs the tool, as in a one-line field; Shift+Enter starts a new line. */
function submitOnEnter(event: KeyboardEvent<HTMLTextAreaElement>): void {
  if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
  event.preventDefault();
  event.currentTarget.form!.requestSubmit();
}

function Control({ id, field, secret, value, onChange }: ControlProps): ReactNode {
  const { type, required, description } = field;
  const common = { id, required, 'aria-describedby': description && `${id}-about` };
  const blank = required ? '' : 'left out';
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

export function FlatFields({ fields, ...props }: FieldsProps & { fields: Field[] }): ReactNode {
  const { args, secrets, onChange } = props;
  const id = useId();
  // An empty box means "left out", so an empty text is listed with the leftovers.
  const isShown = (field: Field): boolean =>
    canShow(field, args[field.name]) && (args[field.name] !== '' || field.choices !== undefined);
  const shown = new Set(fields.filter(isShown).map(({ name }) => name));
  return (
    <>
      {fields.map((field, i) => (
        <FieldRow key={field.name} {...field} id={id + i} type={field.choices ? 'enum' : field.type}>
          <Control
            id={id + i}
            field={{
              ...field,
              required: field.required && (shown.has(field.name) || !Object.hasOwn(args, field.name)),
            }}
            secret={holdsSecret(field.name, undefined, secrets)}
            value={shown.has(field.name) ? args[field.name] : undefined}
            onChange={(value) => onChange(withArgument(args, field.name, value))}
          />
        </FieldRow>
      ))}
      <Leftovers {...props} names={Object.keys(args).filter((name) => !shown.has(name))} />
    </>
  );
}
