import type { Code } from '../diagnostics/codes';
import type { Fault } from '../diagnostics/report';
import type { MapNode, Text } from '../yaml/nodes';

/** What a text names or holds, so that an editor can complete it. */
export type Role =
  'query' | 'template' | 'view' | 'signal' | 'tool' | 'property' | 'component' | 'selector' | 'extract';

export interface TextShape {
  kind: 'text';
  role?: Role;
  /** The only values allowed. */
  values?: readonly string[];
  /** For a value that is not among them. */
  code?: Code;
}

export interface MapShape {
  kind: 'map';
  /** What a message calls it. */
  noun: string;
  keys: Record<string, Shape>;
  /** The keys that must have a value, each with the code for its absence. */
  required?: Record<string, Code>;
  /** A key that lifts `required`. */
  unless?: string;
  /** It has exactly one of its keys, which its consumer checks. */
  single?: boolean;
  /** An unknown key in it, at any depth, is an error. */
  closed?: boolean;
}

/** One definition serves the reader, the JSON Schemas and editors. `Value` is what the reader makes of it. */
export type Shape<Value = unknown> = { description: string; readonly value?: Value } & (
  | TextShape
  | MapShape
  | { kind: 'boolean' }
  | { kind: 'integer'; min: number; max: number }
  | { kind: 'list'; of: Shape }
  | { kind: 'record'; of: Shape }
  | { kind: 'either'; text: Shape; other: Shape }
  | { kind: 'ignored' }
);

export type ValueOf<Of extends Shape> = NonNullable<Of['value']>;

/** A mapping that has been read. A key with a fault has no value. */
export interface Entry {
  node: MapNode;
  /** By key: it is missing, misspelt or wrong. */
  faults?: Map<string, Fault>;
}

export type EntryOf<Keys extends Record<string, Shape>> = Entry & {
  [Key in keyof Keys]?: ValueOf<Keys[Key]>;
};

export const text = (description: string, role?: Role): Shape<Text> => ({ kind: 'text', description, role });

export const oneOf = <Word extends string>(
  description: string,
  values: readonly Word[],
  code: Code,
): Shape<Text & { value: Word }> => ({ kind: 'text', description, values, code });

export const boolean = (description: string): Shape<boolean> => ({ kind: 'boolean', description });

export const integer = (description: string, max: number, min = 0): Shape<number> => ({
  kind: 'integer',
  description,
  min,
  max,
});

export const list = <Item>(description: string, of: Shape<Item>): Shape<Item[]> => ({
  kind: 'list',
  description,
  of,
});

/** A mapping whose keys are the author's own. */
export const record = <Item>(description: string, of: Shape<Item>): Shape<{ key: Text; value: Item }[]> => ({
  kind: 'record',
  description,
  of,
});

/** A short form that is text, or a long one that is not. */
export const either = <Other>(short: Shape<Text>, other: Shape<Other>): Shape<Text | Other> => ({
  kind: 'either',
  description: short.description,
  text: short,
  other,
});

export const map = <Keys extends Record<string, Shape>>(
  noun: string,
  description: string,
  keys: Keys,
  rules: Pick<MapShape, 'required' | 'unless' | 'single' | 'closed'> = {},
): Shape<EntryOf<Keys>> => ({ kind: 'map', noun, description, keys, ...rules });

/** Keys that are accepted whatever they hold. */
export const ignored = (...names: string[]): Record<never, Shape> =>
  Object.fromEntries(
    names.map((name) => [name, { kind: 'ignored', description: 'Has no effect on tools.' }]),
  );

function shapesBelow(shape: Shape, step: string | number): Shape[] {
  if (shape.kind === 'either') return shapesBelow(shape.other, step);
  if (shape.kind === 'list') return typeof step === 'number' ? [shape.of] : shapesBelow(shape.of, step);
  if (shape.kind === 'record') return [shape.of];
  return shape.kind === 'map' && Object.hasOwn(shape.keys, step) ? [shape.keys[step]!] : [];
}

/** The definition at a path such as `['tools', 0, 'steps', 0, 'click']`. List indexes may be left out. */
export function shapeAt(root: Shape, path: (string | number)[]): Shape | undefined {
  return path.reduce<Shape | undefined>((shape, step) => shape && shapesBelow(shape, step)[0], root);
}
