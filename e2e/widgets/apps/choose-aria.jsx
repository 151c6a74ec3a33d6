import * as Aria from 'react-aria-components';
import { MANY, NAMES, SOLD_OUT } from '../support/choices';
import { widget } from '../support/react-choices';

const { Button, Label, Popover } = Aria;
const each = (Item, names = NAMES) =>
  names.map((name) => (
    <Item key={name} id={name} isDisabled={name === SOLD_OUT}>
      {name}
    </Item>
  ));
const list = <Aria.ListBox>{each(Aria.ListBoxItem)}</Aria.ListBox>;

const Select = ({ children = list, ...props }) => (
  <Aria.Select {...props}>
    <Label>Fruit</Label>
    <Button>
      <Aria.SelectValue />
    </Button>
    <Popover>{children}</Popover>
  </Aria.Select>
);

export const select = widget(({ value = null, choose }) => <Select value={value} onChange={choose} />);
export const multiple = widget(({ value = [], choose }) => (
  <Select selectionMode="multiple" value={value} onChange={choose} />
));

export const virtual = widget(({ value = null, choose }) => (
  <Select value={value} onChange={choose}>
    <Aria.Virtualizer layout={Aria.ListLayout} layoutOptions={{ rowHeight: 24 }}>
      <Aria.ListBox style={{ height: 300, width: 200, overflow: 'auto' }}>
        {each(Aria.ListBoxItem, MANY)}
      </Aria.ListBox>
    </Aria.Virtualizer>
  </Select>
));

export const combobox = widget(({ value = null, choose }) => (
  <Aria.ComboBox selectedKey={value} onSelectionChange={(key) => choose(key ?? undefined)}>
    <Label>Fruit</Label>
    <Aria.Input />
    <Button>▼</Button>
    <Popover>{list}</Popover>
  </Aria.ComboBox>
));

export const menu = widget(({ choose }) => (
  <Aria.MenuTrigger>
    <Button>Order</Button>
    <Popover>
      <Aria.Menu onAction={(key) => choose(key)}>{each(Aria.MenuItem)}</Aria.Menu>
    </Popover>
  </Aria.MenuTrigger>
));

export const date = widget(({ choose }) => (
  <Aria.DatePicker onChange={(day) => choose(String(day))}>
    <Label>Day</Label>
    <Aria.Group>
      <Aria.DateInput>{(segment) => <Aria.DateSegment segment={segment} />}</Aria.DateInput>
      <Button>▼</Button>
    </Aria.Group>
    <Popover>
      <Aria.Dialog>
        <Aria.Calendar>
          <Button slot="previous">◀</Button>
          <Aria.Heading />
          <Button slot="next">▶</Button>
          <Aria.CalendarGrid>{(day) => <Aria.CalendarCell date={day} />}</Aria.CalendarGrid>
        </Aria.Calendar>
      </Aria.Dialog>
    </Popover>
  </Aria.DatePicker>
));
