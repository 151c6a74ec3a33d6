/** A tool's params as the client sees them, and the way back from its arguments. */
import { Names } from './strict-names';

/** Values that the server fills in from its environment, so that the model never handles them. */
export type Bindings = Record<string, string>;

type Args = Record<string, unknown>;

export interface Params {
  inputSchema: { type: 'object'; properties: Record<string, Args>; required?: string[] };
  /** The params that are bound. */
  secrets: string[];
  /** Throws if the client gives a bound one. */
  toArguments(given: Args): Args;
}

/** A param's name may hold a dot, which a tool's may not. */
const STRICT_PARAM = /^[\w.-]{1,64}$/;

const isObject = (value: unknown): value is Args =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** A page's schema may be anything, and one that a client cannot parse would cost it the whole list. */
export function paramsOf(schema: unknown, bindings: Bindings = {}): Params {
  const { properties, required, ...rest } = isObject(schema) ? schema : ({} as Args);
  const declared = isObject(properties) ? properties : {};
  const secrets = Object.keys(declared).filter((name) => Object.hasOwn(bindings, name));
  const free = Object.keys(declared).filter((name) => !secrets.includes(name));

  const unfit = free.filter((name) => !STRICT_PARAM.test(name));
  const renamed = new Names(Object.keys(declared)).give(unfit.map((name) => ({ key: name, name })));
  const toClient = (name: string): string => renamed[unfit.indexOf(name)] ?? name;
  const fromClient = (name: string): string => unfit[renamed.indexOf(name)] ?? name;
  const needed = free.filter((name) => Array.isArray(required) && required.includes(name));

  return {
    inputSchema: {
      ...rest,
      type: 'object',
      properties: Object.fromEntries(
        free.map((name) => [toClient(name), isObject(declared[name]) ? declared[name] : {}]),
      ),
      ...(needed.length && { required: needed.map(toClient) }),
    },
    secrets,
    toArguments(given) {
      const bound = secrets.find((name) => Object.hasOwn(given, name));
      if (bound) throw new Error(`argument "${bound}" is set by the server; leave it out`);
      return Object.fromEntries([
        ...Object.entries(given).map(([name, value]) => [fromClient(name), value]),
        ...secrets.map((name) => [name, bindings[name]]),
      ]) as Args;
    },
  };
}
