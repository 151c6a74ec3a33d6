import { useId, type ReactNode } from 'react';
import { blankText, Control, type ControlProps } from './Control';
import { FieldRow } from './FieldRow';
import { canShow, withArgument, type Field } from './fields';
import { FileControl } from './FileControl';
import { Leftovers, type FieldsProps } from './Leftovers';
import { ListControl } from './ListControl';
import { holdsSecret } from './secrets';

function FieldControl(props: ControlProps): ReactNode {
  const { type, list } = props.field;
  return type === 'file' ? (
    <FileControl {...props} />
  ) : list ? (
    <ListControl {...props} />
  ) : (
    <Control {...props} />
  );
}

const typeName = ({ type, list, choices }: Field): string =>
  (choices ? 'enum' : type) + (list ? ' list' : '');

export function FlatFields({ fields, ...props }: FieldsProps & { fields: Field[] }): ReactNode {
  const { args, secrets, onChange } = props;
  const id = useId();
  const shown = new Set(fields.filter((field) => canShow(field, args[field.name])).map(({ name }) => name));
  return (
    <>
      {fields.map((field, i) => (
        <FieldRow key={field.name} {...field} id={id + i} type={typeName(field)}>
          <FieldControl
            id={id + i}
            field={{
              ...field,
              required: field.required && (shown.has(field.name) || !Object.hasOwn(args, field.name)),
            }}
            blank={blankText(field.required, field.fallback)}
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
