import * as UI from '@headlessui/react';
import { useState } from 'react';
import { FRUITS, reactApp } from '../support/react';

export const menu = reactApp(({ set }) => (
  <UI.Menu>
    <UI.MenuButton id="open">Fruit</UI.MenuButton>
    <UI.MenuItems anchor="bottom start">
      {FRUITS.map((fruit) => (
        <UI.MenuItem key={fruit} as="div" onClick={() => set({ fruit })}>
          {fruit}
        </UI.MenuItem>
      ))}
    </UI.MenuItems>
  </UI.Menu>
));

export const select = reactApp(({ set }) => (
  <UI.Listbox defaultValue="Apple" onChange={(fruit) => set({ fruit })}>
    <UI.ListboxButton id="open">Fruit</UI.ListboxButton>
    <UI.ListboxOptions anchor="bottom start">
      {FRUITS.map((fruit) => (
        <UI.ListboxOption key={fruit} value={fruit}>
          {fruit}
        </UI.ListboxOption>
      ))}
    </UI.ListboxOptions>
  </UI.Listbox>
));

export const combobox = reactApp(({ set }) => {
  const [query, setQuery] = useState('');
  return (
    <UI.Combobox onChange={(fruit) => set({ fruit })}>
      <UI.ComboboxInput onChange={({ target }) => setQuery(target.value)} />
      <UI.ComboboxOptions anchor="bottom start">
        {FRUITS.filter((fruit) => fruit.startsWith(query)).map((fruit) => (
          <UI.ComboboxOption key={fruit} value={fruit}>
            {fruit}
          </UI.ComboboxOption>
        ))}
      </UI.ComboboxOptions>
    </UI.Combobox>
  );
});
