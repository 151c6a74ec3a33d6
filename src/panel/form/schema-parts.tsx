/** The JSON Schema form's parts, made of the same controls as a layer's form. */
import type { FormProps } from '@rjsf/core';
import DefaultSchemaField from '@rjsf/core/lib/components/fields/SchemaField.js';
import {
  ADDITIONAL_PROPERTY_FLAG,
  getSchemaType,
  type ArrayFieldItemTemplateProps,
  type ArrayFieldTemplateProps,
  type FieldProps,
  type FieldTemplateProps,
  type ObjectFieldTemplateProps,
  type WidgetProps,
  canExpand,
} from '@rjsf/utils';
import { Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, IconButton } from '../ui/Button';
import { blankText, Control } from './Control';
import { FieldRow } from './FieldRow';
import { canShow, type Field } from './fields';
import { isOpenEnded } from './form-schema';
import { JsonField } from './JsonField';
import { KeyBox } from './KeyBox';
import { Leftovers } from './Leftovers';
import { holdsSecret } from './secrets';

export const ROOT_ID = 'arguments';

function Leaf({ id, name, schema, options, required, value, onChange, registry }: WidgetProps): ReactNode {
  const type = getSchemaType(schema) as Field['type'];
  const choices = type === 'boolean' ? undefined : options.enumOptions?.map((option) => option.value);
  // A field is only required if its object is sent, which the schema check knows and a control does not.
  const field: Field = { name, type, choices, required: false, description: schema.description };
  const { secrets } = registry.formContext;
  const shown = canShow(field, value);
  return (
    <>
      <Control
        id={id}
        field={field}
        secret={holdsSecret(name, undefined, secrets)}
        blank={blankText(required, schema.default)}
        value={shown ? value : undefined}
        onChange={onChange}
      />
      {!shown && value !== undefined && (
        <Leftovers
          names={[name]}
          args={{ [name]: value }}
          secrets={secrets}
          onChange={() => onChange(undefined)}
        />
      )}
    </>
  );
}

const BRANCH_CHOICE = /__(one|any)of_select$/;

/** Also chooses among the branches of a `oneOf`, by their titles. */
function Select(props: WidgetProps): ReactNode {
  const { id, name, multiple, options, value, onChange, registry } = props;
  const Checkboxes = registry.widgets.CheckboxesWidget!;
  if (multiple) return <Checkboxes {...props} />;
  if (!BRANCH_CHOICE.test(id)) return <Leaf {...props} />;
  return (
    <select
      aria-label={`Kind of ${name.replace(BRANCH_CHOICE, '')}`}
      value={value ?? 0}
      onChange={({ target }) => onChange(target.value)}
    >
      {options.enumOptions?.map((option) => (
        <option key={option.value} value={option.value}>
          {option.label}
        </option>
      ))}
    </select>
  );
}

function FieldTemplate({
  id,
  label,
  required,
  schema,
  children,
  fieldPathId,
  onKeyRename,
  onRemoveProperty,
}: FieldTemplateProps): ReactNode {
  if (id === ROOT_ID) return children;
  const key = fieldPathId.path.at(-1);
  if (ADDITIONAL_PROPERTY_FLAG in schema) {
    return (
      <div className="schema-item">
        <KeyBox name={label} onRename={onKeyRename} />
        <label className="visually-hidden" htmlFor={id}>
          {label}
        </label>
        <div className="field spacer">{children}</div>
        <IconButton icon={X} label={`Remove ${label}`} onClick={onRemoveProperty} />
      </div>
    );
  }
  const name = typeof key === 'number' ? `${fieldPathId.path.at(-2)}[${key}]` : String(key);
  const type = schema.enum ? 'enum' : [schema.type, schema.format].flat().filter(Boolean).join(', ');
  return (
    <FieldRow
      id={id}
      name={name}
      type={type}
      required={required && typeof key !== 'number'}
      description={schema.description}
    >
      {children}
    </FieldRow>
  );
}

function AddButton({ path, onClick }: { path: (string | number)[]; onClick(): void }): ReactNode {
  return (
    <Button variant="quiet" icon={Plus} onClick={() => onClick()}>
      Add to {path.at(-1) ?? 'the arguments'}
    </Button>
  );
}

function ObjectFieldTemplate({
  fieldPathId,
  properties,
  schema,
  formData,
  onAddProperty,
}: ObjectFieldTemplateProps): ReactNode {
  return (
    <div className={fieldPathId.path.length ? 'stack schema-group' : 'stack'}>
      {properties.map(({ content }) => content)}
      {canExpand(schema, {}, formData) && <AddButton path={fieldPathId.path} onClick={onAddProperty} />}
    </div>
  );
}

function ArrayFieldTemplate({ fieldPathId, items, canAdd, onAddClick }: ArrayFieldTemplateProps): ReactNode {
  return (
    <div className="stack schema-group">
      {items}
      {canAdd && <AddButton path={fieldPathId.path} onClick={onAddClick} />}
    </div>
  );
}

function ArrayFieldItemTemplate({ children, index, buttonsProps }: ArrayFieldItemTemplateProps): ReactNode {
  return (
    <div className="schema-item">
      <div className="spacer">{children}</div>
      {buttonsProps.hasRemove && (
        <IconButton icon={X} label={`Remove item ${index}`} onClick={buttonsProps.onRemoveItem} />
      )}
    </div>
  );
}

const UnsupportedFieldTemplate = (): ReactNode => <p className="muted">Set this one in JSON mode.</p>;

function SchemaField(props: FieldProps): ReactNode {
  const { schema, fieldPathId } = props;
  const isJson =
    fieldPathId.path.length > 0 && isOpenEnded(schema) && !(ADDITIONAL_PROPERTY_FLAG in Object(schema));
  return isJson ? <JsonField {...props} /> : <DefaultSchemaField {...props} />;
}

export const PARTS: Pick<FormProps, 'fields' | 'templates' | 'widgets'> = {
  fields: { SchemaField },
  templates: {
    FieldTemplate,
    ObjectFieldTemplate,
    ArrayFieldTemplate,
    ArrayFieldItemTemplate,
    UnsupportedFieldTemplate,
    BaseInputTemplate: Leaf,
  },
  widgets: { CheckboxWidget: Leaf, SelectWidget: Select },
};
