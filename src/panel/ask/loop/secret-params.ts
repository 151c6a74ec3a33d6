/** Secret params, at any depth: out of the schema that the model gets, and into a form for the person. */
import { flatFields, isObject, type Arguments, type Field } from '../../form/fields';
import { holdsSecret, type Secrecy } from '../../form/secrets';
import type { Portable } from './portable-schema';

/** A place in a call's arguments that only the person fills. Its name is its path, with dots. */
export interface SecretSlot extends Field {
  path: (string | number)[];
}

const kindsOf = (node: Portable): Portable[] => node.anyOf ?? [node];

/** `remember_password: true` tells nothing. */
const isSecret = (name: string, { type }: Portable, known: Secrecy): boolean =>
  type === 'boolean' ? known.marked.includes(name) : holdsSecret(name, undefined, known);

/** `onHidden` hears each name that was taken out. */
export function withoutSecretParams(
  node: Portable,
  known: Secrecy,
  onHidden: (name: string) => void,
): Portable {
  const clean = (part: Portable): Portable => withoutSecretParams(part, known, onHidden);
  const { anyOf, items, properties, required, ...rest } = node;
  if (anyOf) return { anyOf: anyOf.map(clean) };
  if (items) return { ...rest, items: clean(items) };
  if (!properties) return node;
  const shown: [string, Portable][] = [];
  for (const [name, part] of Object.entries(properties)) {
    if (isSecret(name, part, known)) onHidden(name);
    else shown.push([name, clean(part)]);
  }
  const needed = required?.filter((name) => shown.some(([other]) => other === name));
  return { ...rest, properties: Object.fromEntries(shown), ...(needed?.length && { required: needed }) };
}

/** A field for a secret, or for each part of one that is an object. */
function slotsWithin(node: Portable, path: SecretSlot['path'], required: boolean): SecretSlot[] {
  const [kind = node] = kindsOf(node);
  const [field] = flatFields({ properties: { kind } }) ?? [];
  if (field ?? !kind.properties)
    return [
      { type: 'string', description: kind.description, ...field, name: path.join('.'), required, path },
    ];
  return Object.entries(kind.properties!).flatMap(([name, part]) =>
    slotsWithin(part, [...path, name], required && Boolean(kind.required?.includes(name))),
  );
}

/** The secrets that go with these arguments: those of each item that is given, and each object given or needed. */
export function secretSlots(
  node: Portable,
  value: unknown,
  known: Secrecy,
  path: SecretSlot['path'] = [],
): SecretSlot[] {
  return kindsOf(node).flatMap(({ items, properties = {}, required }) => {
    if (Array.isArray(value))
      return items ? value.flatMap((item, at) => secretSlots(items, item, known, [...path, at])) : [];
    if (value != null && !isObject(value)) return [];
    return Object.entries(properties).flatMap(([name, part]) => {
      const isRequired = Boolean(required?.includes(name));
      if (isSecret(name, part, known)) return slotsWithin(part, [...path, name], isRequired);
      const given = value?.[name];
      return given != null || isRequired ? secretSlots(part, given, known, [...path, name]) : [];
    });
  });
}

function withValue(holder: unknown, [step, ...rest]: SecretSlot['path'], value: unknown): unknown {
  if (step === undefined) return value;
  if (Array.isArray(holder) && typeof step === 'number')
    return holder.with(step, withValue(holder[step], rest, value));
  if (!isObject(holder) && value === undefined) return undefined;
  const { [step]: old, ...others } = isObject(holder) ? holder : ({} as Arguments);
  const inner = withValue(old, rest, value);
  return inner === undefined ? others : { ...others, [step]: inner };
}

/** The arguments with each slot's value, by its name. A slot that has none is left out, whatever the model put there. */
export const withSlots = (args: Arguments, slots: SecretSlot[], values: Arguments): Arguments =>
  slots.reduce((filled, { name, path }) => withValue(filled, path, values[name]) as Arguments, args);
