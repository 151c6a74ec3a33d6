import { Validator, type OutputUnit, type Schema } from '@cfworker/json-schema';
import type { ValidatorType } from '@rjsf/utils';

const plainCopy = <Data>(data: Data): Data => JSON.parse(JSON.stringify(data ?? null));

function errorsOf(schema: object, data: unknown): OutputUnit[] {
  try {
    // The validator writes into its schema, and refuses `undefined`.
    return new Validator(plainCopy(schema as Schema), '2019-09').validate(plainCopy(data)).errors;
  } catch {
    // A schema that cannot be applied is no reason to hold back a call.
    return [];
  }
}

/** The innermost complaint, which is the one that names a field. */
export function findMistake(schema: object, data: unknown): string | undefined {
  const errors = errorsOf(schema, data);
  const error = errors.find(({ keyword }) => keyword === 'oneOf' || keyword === 'anyOf') ?? errors.at(-1);
  if (!error) return undefined;
  const place = decodeURI(error.instanceLocation).slice(2) || 'The arguments';
  return `${place}: ${error.error.replace(/^Instance /, '')} JSON mode sends arguments unchecked.`;
}

/** The form only asks which branch of a schema fits. Its usual validator generates code, which the CSP forbids. */
export const formValidator: ValidatorType = {
  isValid: (schema, data, { $defs, definitions }) =>
    data !== undefined && !errorsOf({ $defs, definitions, ...schema }, data).length,
  rawValidation: (schema, data) => ({ errors: errorsOf(schema, data) as never[] }),
  validateFormData: () => ({ errors: [], errorSchema: {} }),
};
