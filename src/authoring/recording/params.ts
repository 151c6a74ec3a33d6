/** Decides which recorded values a caller supplies, and under what names. */
import { MASK } from '../../ir/secrets';
import { placeholders } from '../../ir/template';
import type { Args } from '../../ir/types';
import { freeName, typedName } from '../words';

/** A value that was typed or chosen. */
export interface Value {
  /** Stays the same as the recording grows, so that edits can refer to it. */
  id: string;
  /** Absent for a secret. */
  text?: string;
  name: string;
  description: string;
  type?: 'string' | 'number' | 'boolean' | 'file';
  /** Set if the argument is a list. */
  chosen?: string[];
  options?: string[];
  /** Unless the user says otherwise, it is written into the tool. */
  fixed?: boolean;
}

/** How a value ended up, for showing. */
export interface Slot {
  id: string;
  text?: string;
  /** Absent if the value is written into the tool. */
  param?: string;
  canBeFixed: boolean;
}

export interface ParamEdits {
  /** By the id of a value. */
  fixed: Record<string, boolean>;
  names: Record<string, string>;
}

export class Params {
  /** As the tool layer writes them. */
  readonly declared: Record<string, unknown>[] = [];
  /** The recorded values, as arguments. */
  readonly examples: Args = {};
  readonly slots: Slot[] = [];

  constructor(private readonly edits: ParamEdits) {}

  /** The text that stands for a value in a step. */
  bind(value: Value): string {
    const { id, description, chosen } = value;
    // As a number, a postcode would lose its leading zero and an account its last digits.
    const isSpelled = value.type === 'number' && /^0\d|\d{16}/.test(value.text ?? '');
    const type = isSpelled ? 'string' : (value.type ?? 'string');
    const text = value.text?.includes(MASK) ? undefined : value.text;
    // A template has no escapes, so text that looks like a placeholder can only come in as an argument.
    const canBeFixed = text !== undefined && !placeholders(text).length && type !== 'file' && !chosen;
    if (canBeFixed && (this.edits.fixed[id] ?? value.fixed)) {
      this.slots.push({ id, text, canBeFixed });
      return text;
    }
    const wanted = typedName(this.edits.names[id]) || value.name;
    const name = freeName(
      wanted,
      (one) => one === '__proto__' || this.declared.some((param) => param.name === one),
      '_',
    );
    const values = [...new Set(value.options)].filter(Boolean);
    const isEnum = values.length > 1 && (chosen ?? [text!]).every((one) => values.includes(one));
    this.declared.push({
      name,
      type: isEnum ? 'enum' : type,
      ...(isEnum && { values }),
      ...(chosen && { list: true }),
      ...(type !== 'boolean' && { required: true }),
      ...(text === undefined && { secret: true }),
      ...(description && { description }),
    });
    if (text && type !== 'file')
      this.examples[name] =
        chosen ?? (type === 'number' ? Number(text) : type === 'boolean' ? text === 'true' : text);
    this.slots.push({ id, text, param: name, canBeFixed });
    return `{{${name}}}`;
  }
}
