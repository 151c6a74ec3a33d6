import { DropdownMenu, Select } from 'radix-ui';
import { NAMES, SOLD_OUT } from '../support/choices';
import { widget } from '../support/react-choices';

const each = (Item, propsOf) =>
  NAMES.map((name) => <Item key={name} disabled={name === SOLD_OUT} children={name} {...propsOf(name)} />);

const Menu = ({ children }) => (
  <DropdownMenu.Root>
    <DropdownMenu.Trigger>Fruit</DropdownMenu.Trigger>
    <DropdownMenu.Portal>
      <DropdownMenu.Content>{children}</DropdownMenu.Content>
    </DropdownMenu.Portal>
  </DropdownMenu.Root>
);

export const select = widget(({ value = '', choose }) => (
  <Select.Root value={value} onValueChange={choose}>
    <Select.Trigger>
      <Select.Value placeholder="Fruit" />
    </Select.Trigger>
    <Select.Portal>
      <Select.Content>
        <Select.Viewport>
          {each(Select.Item, (name) => ({
            value: name,
            children: <Select.ItemText>{name}</Select.ItemText>,
          }))}
        </Select.Viewport>
      </Select.Content>
    </Select.Portal>
  </Select.Root>
));

export const menu = widget(({ choose }) => (
  <Menu>{each(DropdownMenu.Item, (name) => ({ onSelect: () => choose(name) }))}</Menu>
));

export const radios = widget(({ value, choose }) => (
  <Menu>
    <DropdownMenu.RadioGroup value={value} onValueChange={choose}>
      {each(DropdownMenu.RadioItem, (name) => ({ value: name }))}
    </DropdownMenu.RadioGroup>
  </Menu>
));

export const multiple = widget(({ value = [], choose }) => (
  <Menu>
    {each(DropdownMenu.CheckboxItem, (name) => ({
      checked: value.includes(name),
      onCheckedChange: (isOn) => choose(isOn ? [...value, name] : value.filter((other) => other !== name)),
    }))}
  </Menu>
));
