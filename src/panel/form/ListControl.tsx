import { useState, type ReactNode } from 'react';
import { textOf } from '../ui/cells';
import type { ControlProps } from './Control';
import type { Field } from './fields';

const orLeftOut = (items: unknown[]): unknown[] | undefined => (items.length ? items : undefined);

/** A line that is not of the type stays text, for the tool to refuse by name. */
function itemOf(line: string, { type }: Field): unknown {
  if (type === 'string') return line;
  const text = line.trim();
  const value = type === 'boolean' ? text === 'true' : Number(text);
  return String(value) === text ? value : line;
}

const itemsIn = (text: string, field: Field): unknown[] =>
  text.split('\n').flatMap((line) => (line.trim() ? [itemOf(line, field)] : []));

/** One item to a line, so that a column of a spreadsheet can be pasted. */
function Lines({ id, field, secret, blank, value = [], onChange }: ControlProps): ReactNode {
  const [typed, setTyped] = useState('');
  const items = value as unknown[];
  // What was typed keeps its blank lines for as long as it still spells the argument.
  const isCurrent = JSON.stringify(itemsIn(typed, field)) === JSON.stringify(items);
  return (
    <textarea
      id={id}
      className="list-lines"
      required={field.required}
      aria-describedby={field.description && `${id}-about`}
      placeholder={['one to a line', blank].filter(Boolean).join('; ')}
      autoComplete="off"
      spellCheck={false}
      data-secret={secret}
      value={isCurrent ? typed : items.map(textOf).join('\n')}
      onChange={({ target }) => {
        setTyped(target.value);
        onChange(orLeftOut(itemsIn(target.value, field)));
      }}
    />
  );
}

function Checkboxes({ id, field: { name, choices }, blank, value = [], onChange }: ControlProps): ReactNode {
  const chosen = value as unknown[];
  const toggle = (choice: unknown): void =>
    onChange(
      orLeftOut(chosen.includes(choice) ? chosen.filter((one) => one !== choice) : [...chosen, choice]),
    );
  return (
    <div id={id} className="row wrap list-choices" role="group" aria-label={name}>
      {choices!.map((choice, at) => (
        <label key={at} className="row">
          <input type="checkbox" checked={chosen.includes(choice)} onChange={() => toggle(choice)} />
          {textOf(choice) || '""'}
        </label>
      ))}
      {!chosen.length && <i className="muted">{blank}</i>}
    </div>
  );
}

export const ListControl = (props: ControlProps): ReactNode =>
  props.field.choices ? <Checkboxes {...props} /> : <Lines {...props} />;
