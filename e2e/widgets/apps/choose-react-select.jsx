import Select from 'react-select';
import AsyncSelect from 'react-select/async';
import { NAMES, optionsOf, search } from '../support/choices';
import { widget } from '../support/react-choices';

const Fruit = ({ choose, As = Select, ...props }) => (
  <As
    options={optionsOf(NAMES)}
    isOptionDisabled={({ disabled }) => disabled}
    onChange={(chosen) => choose(chosen.value ?? chosen.map(({ value }) => value))}
    {...props}
  />
);

export const select = widget(({ choose }) => <Fruit choose={choose} isSearchable={false} />);
export const combobox = widget(({ choose }) => <Fruit choose={choose} isClearable />);
export const multiple = widget(({ choose }) => <Fruit choose={choose} isMulti />);
export const remote = widget(({ choose }) => (
  <Fruit choose={choose} As={AsyncSelect} loadOptions={(text) => search(text).then(optionsOf)} />
));
