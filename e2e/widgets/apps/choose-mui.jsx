import Autocomplete from '@mui/material/Autocomplete';
import Button from '@mui/material/Button';
import FormControlLabel from '@mui/material/FormControlLabel';
import Menu from '@mui/material/Menu';
import MenuItem from '@mui/material/MenuItem';
import Radio from '@mui/material/Radio';
import RadioGroup from '@mui/material/RadioGroup';
import TextField from '@mui/material/TextField';
import { useState } from 'react';
import { NAMES, SOLD_OUT } from '../support/choices';
import { useSearch, widget } from '../support/react-choices';

const items = (onClick) =>
  NAMES.map((name) => (
    <MenuItem key={name} value={name} disabled={name === SOLD_OUT} onClick={() => onClick?.(name)}>
      {name}
    </MenuItem>
  ));

const Select = ({ value, choose, multiple }) => (
  <TextField
    select
    fullWidth
    label="Fruit"
    value={value}
    slotProps={{ select: { multiple } }}
    onChange={({ target }) => choose(target.value)}
  >
    {items()}
  </TextField>
);

const Combobox = ({ choose, ...props }) => (
  <Autocomplete
    options={NAMES}
    getOptionDisabled={(name) => name === SOLD_OUT}
    onChange={(_, value) => choose(value)}
    renderInput={(input) => <TextField {...input} label="Fruit" helperText="Pick what is ripe" />}
    {...props}
  />
);

export const select = widget(({ value = '', choose }) => <Select {...{ value, choose }} />);
export const multiple = widget(({ value = [], choose }) => <Select multiple {...{ value, choose }} />);
export const combobox = widget(({ value = null, choose }) => <Combobox {...{ value, choose }} />);
export const tags = widget(({ value = [], choose }) => <Combobox multiple {...{ value, choose }} />);
export const stubborn = widget(() => <Combobox value="Prickly pear" choose={() => {}} />);

export const remote = widget(({ value = null, choose }) => {
  const [options, ask] = useSearch();
  return (
    <Combobox
      {...{ value, choose, options }}
      filterOptions={(all) => all}
      onInputChange={(_, text) => ask(text)}
    />
  );
});

export const menu = widget(({ choose }) => {
  const [anchor, setAnchor] = useState(null);
  return (
    <>
      <Button aria-haspopup="true" onClick={({ currentTarget }) => setAnchor(currentTarget)}>
        Order
      </Button>
      <Menu anchorEl={anchor} open={Boolean(anchor)} onClose={() => setAnchor(null)}>
        {items((name) => (choose(name), setAnchor(null)))}
      </Menu>
    </>
  );
});

export const radios = widget(({ value = '', choose }) => (
  <RadioGroup value={value} onChange={(_, name) => choose(name)}>
    {NAMES.map((name) => (
      <FormControlLabel
        key={name}
        value={name}
        label={name}
        disabled={name === SOLD_OUT}
        control={<Radio />}
      />
    ))}
  </RadioGroup>
));
