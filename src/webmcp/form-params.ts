/** The fields of a `<form toolname>` as the params of its tool. */
import { member } from '../engine/dom';

type Field = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;
/** The fields that share a name. */
type Group = [Field, ...Field[]];
type Choice = HTMLInputElement | HTMLOptionElement;

export interface FormParam {
  schema: Record<string, unknown>;
  isRequired: boolean;
  /** What puts the value in, or nothing if the field cannot take it. */
  setterOf(value: unknown): (() => void) | undefined;
}

const NO_PARAM = /^(hidden|file|submit|reset|button|image|fieldset|output)$/;

function labelOf(field: Field): string | undefined {
  const label = field.labels?.[0]?.cloneNode(true) as Element | undefined;
  for (const inner of label?.querySelectorAll('select,textarea,button') ?? []) inner.remove();
  return label?.textContent.trim();
}

function descriptionOf([first, ...others]: Group): string | null | undefined {
  if (others.length) return first.closest('fieldset')?.getAttribute('toolparamdescription');
  return first.getAttribute('toolparamdescription') || labelOf(first) || first.ariaDescription;
}

/** Through the prototype, since React ignores a change that it saw being made. */
function put(target: Field | Choice, key: 'value' | 'checked' | 'selected', value: unknown): boolean {
  if (Reflect.get(target, key) === value) return false;
  return Reflect.set(Object.getPrototypeOf(target) as object, key, value, target);
}

function announce(field: Field): void {
  for (const type of ['input', 'change']) field.dispatchEvent(new Event(type, { bubbles: true }));
}

type Kind = Omit<FormParam, 'isRequired'>;

function choiceKind(fields: Group): Kind {
  const [first] = fields;
  const isSelect = first instanceof HTMLSelectElement;
  const choices = (isSelect ? [...first.options] : fields) as Choice[];
  const isMultiple = /checkbox|multiple/.test(first.type);
  const values = choices.map(({ value }) => value);
  const anyOf = choices.map((choice) => ({
    type: 'string',
    const: choice.value,
    title: choice instanceof HTMLOptionElement ? choice.text : labelOf(choice),
  }));
  const one = { type: 'string', anyOf, enum: values };
  return {
    schema: isMultiple ? { type: 'array', items: one, uniqueItems: true } : one,
    setterOf(value) {
      const wanted = [value].flat().map(String);
      if (Array.isArray(value) !== isMultiple || !wanted.every((text) => values.includes(text))) return;
      return () => {
        // Choosing one of a single choice lets go of the others by itself.
        const changed = choices
          .filter((choice) => isMultiple || wanted.includes(choice.value))
          .filter((choice) => put(choice, isSelect ? 'selected' : 'checked', wanted.includes(choice.value)));
        if (changed.length) (isSelect ? [first] : (changed as Field[])).forEach(announce);
      };
    },
  };
}

const switchKind = (box: Field): Kind => ({
  schema: { type: 'boolean' },
  setterOf: (value) =>
    /^(true|false)$/.test(String(value))
      ? () => put(box, 'checked', String(value) === 'true') && announce(box)
      : undefined,
});

function textKind(field: HTMLInputElement): Kind {
  const bound = (text: string): number | undefined => (text ? Number(text) : undefined);
  return {
    schema: /number|range/.test(field.type)
      ? { type: 'number', minimum: bound(field.min), maximum: bound(field.max) }
      : {
          type: 'string',
          pattern: field.pattern || undefined,
          format: field.type === 'date' ? 'date' : undefined,
        },
    setterOf(value) {
      // A field drops or changes what does not fit its type, so a copy is tried first.
      const copy = field.cloneNode() as HTMLInputElement;
      copy.value = String(value);
      if (typeof value === 'object' || copy.value !== String(value)) return;
      return () => put(field, 'value', copy.value) && announce(field);
    },
  };
}

function kindOf(fields: Group): Kind {
  const [first] = fields;
  if (first.type === 'checkbox' && fields.length === 1) return switchKind(first);
  return /checkbox|radio|select/.test(first.type) ? choiceKind(fields) : textKind(first as HTMLInputElement);
}

export function paramsOf(form: HTMLFormElement): Map<string, FormParam> {
  const usable = ([...member(form, 'elements')] as Field[]).filter(
    (field) => field.name && !NO_PARAM.test(field.type) && !field.matches(':disabled,[readonly]'),
  );
  const params = new Map<string, FormParam>();
  for (const [name, fields] of Map.groupBy(usable, (field) => field.name)) {
    const { schema, setterOf } = kindOf(fields as Group);
    params.set(name, {
      schema: { ...schema, description: descriptionOf(fields as Group) || undefined },
      isRequired: fields.some(({ required }) => required),
      setterOf,
    });
  }
  return params;
}
