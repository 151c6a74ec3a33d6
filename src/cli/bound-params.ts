/** Params that an MCP server fills from its environment, so that the model never handles them. */
import type { OfferedTool } from '../extension/messages';

export type Bindings = Record<string, string>;

interface Schema {
  properties?: Record<string, unknown>;
  required?: string[];
}

/** The bindings that a schema has a param for. */
export function bindingsFor(schema: Schema | undefined, bindings: Bindings): Bindings {
  const isDeclared = ([name]: [string, string]): boolean => Object.hasOwn(schema?.properties ?? {}, name);
  return Object.fromEntries(Object.entries(bindings).filter(isDeclared));
}

/** A page's own tool is left as it is: any page could ask for a secret by naming a param after it. */
export function withoutBoundParams(tool: OfferedTool, bindings: Bindings): OfferedTool {
  if (!tool.layerId) return tool;
  const isFree = (name: string): boolean => !Object.hasOwn(bindings, name);
  const { properties = {}, required = [], ...rest } = tool.inputSchema as Schema;
  const inputSchema = {
    ...rest,
    properties: Object.fromEntries(Object.entries(properties).filter(([name]) => isFree(name))),
    ...(required.some(isFree) && { required: required.filter(isFree) }),
  };
  return { ...tool, inputSchema };
}
