// The package's root entry would bring a validator that generates code.
import Form from '@rjsf/core/lib/components/Form.js';
import { createSchemaUtils, deepEquals, type RJSFSchema } from '@rjsf/utils';
import { useImperativeHandle, useMemo, type ReactNode, type Ref } from 'react';
import type { Arguments } from './fields';
import { forForm, isOpenEnded } from './form-schema';
import { Leftovers, type FieldsProps } from './Leftovers';
import { findMistake, formValidator } from './schema-check';
import { PARTS, ROOT_ID } from './schema-parts';

/** Nothing optional is filled in, so that what is untouched is left out. */
const DEFAULTS = {
  emptyObjectFields: 'populateRequiredDefaults',
  arrayMinItems: { populate: 'requiredOnly' },
} as const;

interface Props extends FieldsProps {
  schema: RJSFSchema;
  /** Gets a function that says what is wrong with the arguments, if anything. */
  ref: Ref<() => string | undefined>;
}

/** The form for any JSON Schema. */
export default function SchemaFields({ schema: given, ref, ...props }: Props): ReactNode {
  const schema = useMemo(() => forForm(given), [given]);
  const { args, secrets, onChange } = props;
  useImperativeHandle(ref, () => () => findMistake(given, args));
  const utils = useMemo(() => createSchemaUtils(formValidator, schema, DEFAULTS), [schema]);
  const known: Arguments = utils.omitExtraData(schema, args) ?? {};
  const isEmpty = (value: unknown): boolean => [undefined, '{}', '[]'].includes(JSON.stringify(value));
  const isJson = (name: string): boolean =>
    schema.properties?.[name] !== undefined && isOpenEnded(schema.properties[name]);

  /** An optional object or list whose fields were all cleared is left out again. */
  function change(data: Arguments = {}): void {
    const isKept = ([name, value]: [string, unknown]): boolean =>
      value !== undefined && (!isEmpty(value) || isJson(name) || schema.required?.includes?.(name) === true);
    onChange(Object.fromEntries(Object.entries(data).filter(isKept)));
  }

  return (
    <>
      <Form
        {...PARTS}
        tagName="div"
        idPrefix={ROOT_ID}
        schema={schema}
        validator={formValidator}
        formData={args}
        formContext={{ secrets }}
        experimental_defaultFormStateBehavior={DEFAULTS}
        onChange={({ formData }) => change(formData)}
      >
        <></>
      </Form>
      <Leftovers
        {...props}
        names={Object.keys(args).filter(
          (name) => !isEmpty(args[name]) && !isJson(name) && !deepEquals(args[name], known[name]),
        )}
      />
    </>
  );
}
