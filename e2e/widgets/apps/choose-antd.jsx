import DatePicker from 'antd/es/date-picker';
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

export const date = widget(({ choose }) => <DatePicker onChange={(_, day) => choose(day)} />);
