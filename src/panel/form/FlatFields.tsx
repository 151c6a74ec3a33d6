import { useId, type ReactNode } from 'react';
import { Control } from './Control';
import { FieldRow } from './FieldRow';
import { canShow, withArgument, type Field } from './fields';
import { Leftovers, type FieldsProps } from './Leftovers';
import { holdsSecret } from './secrets';

export function FlatFields({ fields, ...props }: FieldsProps & { fields: Field[] }): ReactNode {
  const { args, secrets, onChange } = props;
  const id = useId();
  const shown = new Set(fields.filter((field) => canShow(field, args[field.name])).map(({ name }) => name));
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
