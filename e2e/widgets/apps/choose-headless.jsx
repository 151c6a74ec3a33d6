import * as Ui from '@headlessui/react';
import { useState } from 'react';
import { MANY, NAMES, SOLD_OUT } from '../support/choices';
import { widget } from '../support/react-choices';

const Listbox = (props) => (
  <Ui.Listbox {...props}>
    <Ui.ListboxButton>
      {props.multiple ? `${props.value.length} chosen` : (props.value ?? 'Fruit')}
    </Ui.ListboxButton>
    <Ui.ListboxOptions anchor="bottom start">
      {NAMES.map((name) => (
        <Ui.ListboxOption key={name} value={name} disabled={name === SOLD_OUT}>
          {name}
        </Ui.ListboxOption>
      ))}
    </Ui.ListboxOptions>
  </Ui.Listbox>
);

export const select = widget(({ value = null, choose }) => <Listbox value={value} onChange={choose} />);
export const multiple = widget(({ value = [], choose }) => (
  <Listbox multiple value={value} onChange={choose} />
));

const comboboxOf = (names, isVirtual) =>
  widget(({ value = null, choose }) => {
    const [text, setText] = useState('');
    const options = names.filter((name) => name.toLowerCase().includes(text.toLowerCase()));
    const option = (name) => (
      <Ui.ComboboxOption key={name} value={name} disabled={name === SOLD_OUT}>
        {name}
      </Ui.ComboboxOption>
    );
    return (
      <Ui.Combobox
        value={value}
        onChange={(name) => choose(name ?? undefined)}
        onClose={() => setText('')}
        virtual={isVirtual && { options }}
      >
        <Ui.ComboboxInput onChange={({ target }) => setText(target.value)} />
        <Ui.ComboboxOptions anchor="bottom start" style={{ width: 200, padding: 4 }}>
          {isVirtual ? (row) => option(row.option) : options.map(option)}
        </Ui.ComboboxOptions>
      </Ui.Combobox>
    );
  });

export const combobox = comboboxOf(NAMES);
export const virtual = comboboxOf(MANY, true);

export const menu = widget(({ choose }) => (
  <Ui.Menu>
    <Ui.MenuButton>Order</Ui.MenuButton>
    <Ui.MenuItems anchor="bottom start">
      {NAMES.map((name) => (
        <Ui.MenuItem key={name} as="div" disabled={name === SOLD_OUT} onClick={() => choose(name)}>
          {name}
        </Ui.MenuItem>
      ))}
    </Ui.MenuItems>
  </Ui.Menu>
));
