import Select from 'react-select';
import { FRUITS, reactApp } from '../support/react';

const picker = reactApp(({ set }) => (
  <Select
    id="open"
    options={FRUITS.map((label) => ({ label, value: label }))}
    menuPortalTarget={document.body}
    onChange={({ value }) => set({ fruit: value })}
  />
));

export { picker as select, picker as combobox };
