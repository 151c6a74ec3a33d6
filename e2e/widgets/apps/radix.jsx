import { Checkbox, Dialog, DropdownMenu, Select, Tabs } from 'radix-ui';
import { FRUITS, reactApp } from '../support/react';

export const menu = reactApp(({ set }) => (
  <DropdownMenu.Root>
    <DropdownMenu.Trigger id="open">Fruit</DropdownMenu.Trigger>
    <DropdownMenu.Portal>
      <DropdownMenu.Content>
        {FRUITS.map((fruit) => (
          <DropdownMenu.Item key={fruit} onSelect={() => set({ fruit })}>
            {fruit}
          </DropdownMenu.Item>
        ))}
      </DropdownMenu.Content>
    </DropdownMenu.Portal>
  </DropdownMenu.Root>
));

export const submenu = reactApp(({ set }) => (
  <DropdownMenu.Root>
    <DropdownMenu.Trigger id="open">Food</DropdownMenu.Trigger>
    <DropdownMenu.Portal>
      <DropdownMenu.Content>
        <DropdownMenu.Sub>
          <DropdownMenu.SubTrigger id="more">Fruit</DropdownMenu.SubTrigger>
          <DropdownMenu.Portal>
            <DropdownMenu.SubContent>
              <DropdownMenu.Item onSelect={() => set({ fruit: 'Pear' })}>Pear</DropdownMenu.Item>
            </DropdownMenu.SubContent>
          </DropdownMenu.Portal>
        </DropdownMenu.Sub>
      </DropdownMenu.Content>
    </DropdownMenu.Portal>
  </DropdownMenu.Root>
));

export const select = reactApp(({ set }) => (
  <Select.Root defaultValue="Apple" onValueChange={(fruit) => set({ fruit })}>
    <Select.Trigger id="open">
      <Select.Value />
    </Select.Trigger>
    <Select.Portal>
      <Select.Content>
        <Select.Viewport>
          {FRUITS.map((fruit) => (
            <Select.Item key={fruit} value={fruit}>
              <Select.ItemText>{fruit}</Select.ItemText>
            </Select.Item>
          ))}
        </Select.Viewport>
      </Select.Content>
    </Select.Portal>
  </Select.Root>
));

export const dialog = reactApp(({ set }) => (
  <Dialog.Root>
    <Dialog.Trigger id="open">Edit</Dialog.Trigger>
    <button id="after" onClick={() => set({ after: true })}>
      After
    </button>
    <Dialog.Portal>
      <Dialog.Overlay style={{ position: 'fixed', inset: 0 }} />
      <Dialog.Content style={{ position: 'fixed', top: 100 }}>
        <Dialog.Title>Edit</Dialog.Title>
        <input id="name" onChange={({ target }) => set({ name: target.value })} />
        <Dialog.Close id="close">Done</Dialog.Close>
      </Dialog.Content>
    </Dialog.Portal>
  </Dialog.Root>
));

export const tabs = reactApp(({ set }) => (
  <Tabs.Root defaultValue="first">
    <Tabs.List>
      <Tabs.Trigger value="first">First</Tabs.Trigger>
      <Tabs.Trigger value="second">Second</Tabs.Trigger>
    </Tabs.List>
    <Tabs.Content value="second">
      <Checkbox.Root onCheckedChange={(agreed) => set({ agreed })}>Agree</Checkbox.Root>
    </Tabs.Content>
  </Tabs.Root>
));
