import DatePicker from 'antd/es/date-picker';
import Dropdown from 'antd/es/dropdown';
import Select from 'antd/es/select';
import { MANY, NAMES, optionsOf } from '../support/choices';
import { useSearch, widget } from '../support/react-choices';

const Fruit = ({ choose, names = NAMES, ...props }) => (
  <Select
    style={{ width: 300 }}
    placeholder="Fruit"
    options={optionsOf(names)}
    onChange={(value) => choose(value)}
    {...props}
  />
);

export const select = widget(Fruit);
export const combobox = widget((props) => <Fruit showSearch allowClear {...props} />);
export const multiple = widget((props) => <Fruit mode="multiple" {...props} />);
export const collapsed = widget((props) => <Fruit mode="multiple" maxTagCount={1} {...props} />);
export const virtual = widget((props) => <Fruit names={MANY} {...props} />);

export const remote = widget((props) => {
  const [names, onSearch] = useSearch();
  return <Fruit names={names} showSearch={{ filterOption: false, onSearch }} {...props} />;
});

/** It opens under the pointer, and says nothing of being open. */
export const hovered = widget(({ choose }) => {
  const items = optionsOf(NAMES).map(({ value, ...item }) => ({ key: value, ...item }));
  return (
    <Dropdown menu={{ items, onClick: ({ key }) => choose(key) }}>
      <button>Order</button>
    </Dropdown>
  );
});

export const date = widget(({ choose }) => <DatePicker onChange={(_, day) => choose(day)} />);
