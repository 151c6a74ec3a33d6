import { fileOf, takesFiles } from '../../ir/file';
import { scalarOf, singleOf } from '../../ir/params';
import { secretParams } from '../../ir/secrets';
import { spell } from '../../ir/template';
import type { Param, Tool } from '../../ir/types';
import { quote } from '../diagnostics/report';
import type { JsonNode } from './document';
import { placeholdersIn } from './placeholders';

class WrongType extends Error {}

const refuse = (expected: string): never => {
  throw new WrongType(expected);
};

/** The reference passes every argument as text, so its plans may give `2` to a param that takes `"2"`. */
export function asDeclared(param: Param, value: unknown): unknown {
  if (Array.isArray(value) && param.items) return value.map((item) => asDeclared(param.items!, item));
  const isOtherScalar = typeof value === 'number' || typeof value === 'boolean';
  return param.type === 'string' && isOtherScalar ? spell(value) : value;
}

const isFilledLater = ({ value }: JsonNode): boolean =>
  typeof value === 'string' && placeholdersIn(value).length > 0;

function checkType(node: JsonNode, param: Param): void {
  try {
    if (param.items) {
      if (!Array.isArray(node.value)) refuse('a list');
      for (const item of node.items()) checkType(item, param.items);
    } else if (takesFiles(param)) fileOf(node.value, refuse);
    else if (!isFilledLater(node)) scalarOf(singleOf(param), asDeclared(param, node.value), refuse);
  } catch (error) {
    if (!(error instanceof WrongType)) throw error;
    node.refuse('plan.param', `${quote(node.name)} must be ${error.message}`);
  }
}

/** The required params that neither these arguments nor a default provide. */
export const missingParams = ({ inputSchema: { required = [] } }: Tool, given: object): string[] =>
  required.filter((name) => !Object.hasOwn(given, name));

/**
 * Checks a step's arguments, and returns the secrets that are written among them. A step that is meant to
 * fail may give a value of the wrong type, or none.
 */
export function checkParams(step: JsonNode, tool: Tool, isMeantToFail: boolean): string[] {
  const { properties } = tool.inputSchema;
  const params = step.get('params');
  if (params && !params.isObject()) return [];
  const secret = secretParams(tool);
  const given = params?.known(
    Object.keys(properties),
    'plan.param',
    (key) => `${tool.name} has no param ${key}`,
  );
  const written = (given ?? []).flatMap(([name, node]) => {
    if (node.value === null) return [];
    if (!isMeantToFail) checkType(node, properties[name]!);
    const values = secret.includes(name)
      ? node.items().filter((one) => !isFilledLater(one) && one.value)
      : [];
    const advice = `write "{{secret.${name}}}", and give it with --param-env`;
    if (values.length && !isMeantToFail)
      node.report.warn('plan.secret', node.keySpan, `${quote(name)} is a secret; ${advice}`);
    return values.map(({ value }) => String(value));
  });
  const isMisspelt = (given?.length ?? 0) < (params?.children.size ?? 0);
  const missing = missingParams(tool, params?.value ?? {}).filter((name) => !secret.includes(name));
  if (missing.length && !isMeantToFail && !isMisspelt) {
    const message = `${tool.name} needs ${missing.map(quote).join(', ')}; give it here, or on the command line`;
    step.report.warn('plan.param-missing', step.get('tool')!.span, message);
  }
  return written;
}
