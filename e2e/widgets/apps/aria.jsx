import * as Aria from 'react-aria-components';
import { FRUITS, reactApp } from '../support/react';

const options = (
  <Aria.Popover>
    <Aria.ListBox>
      {FRUITS.map((fruit) => (
        <Aria.ListBoxItem key={fruit} id={fruit}>
          {fruit}
        </Aria.ListBoxItem>
      ))}
    </Aria.ListBox>
  </Aria.Popover>
);

export const menu = reactApp(({ set }) => (
  <Aria.MenuTrigger>
    <Aria.Button id="open">Fruit</Aria.Button>
    <Aria.Popover>
      <Aria.Menu onAction={(fruit) => set({ fruit })}>
        {FRUITS.map((fruit) => (
          <Aria.MenuItem key={fruit} id={fruit}>
            {fruit}
          </Aria.MenuItem>
        ))}
      </Aria.Menu>
    </Aria.Popover>
  </Aria.MenuTrigger>
));

export const select = reactApp(({ set }) => (
  <Aria.Select aria-label="Fruit" onSelectionChange={(fruit) => set({ fruit })}>
    <Aria.Button id="open">Fruit</Aria.Button>
    {options}
  </Aria.Select>
));

export const combobox = reactApp(({ set }) => (
  <Aria.ComboBox aria-label="Fruit" onSelectionChange={(fruit) => set({ fruit })}>
    <Aria.Input />
    {options}
  </Aria.ComboBox>
));

export const controls = reactApp(({ set }) => (
  <>
    <Aria.Checkbox onChange={(agreed) => set({ agreed })}>Agree</Aria.Checkbox>
    <Aria.NumberField aria-label="Count" defaultValue={1} onChange={(count) => set({ count })}>
      <Aria.Input id="count" />
    </Aria.NumberField>
    <Aria.Button onPress={() => set({ pressed: true })}>Save</Aria.Button>
  </>
));
