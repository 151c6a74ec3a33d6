import Autocomplete from '@mui/material/Autocomplete';
import Button from '@mui/material/Button';
import Dialog from '@mui/material/Dialog';
import MenuItem from '@mui/material/MenuItem';
import Select from '@mui/material/Select';
import Slider from '@mui/material/Slider';
import Switch from '@mui/material/Switch';
import TextField from '@mui/material/TextField';
import { useState } from 'react';
import { FRUITS, reactApp } from '../support/react';

export const select = reactApp(({ set }) => (
  <Select id="open" defaultValue="Apple" onChange={({ target }) => set({ fruit: target.value })}>
    {FRUITS.map((fruit) => (
      <MenuItem key={fruit} value={fruit}>
        {fruit}
      </MenuItem>
    ))}
  </Select>
));

export const combobox = reactApp(({ set }) => (
  <Autocomplete
    options={FRUITS}
    onChange={(_, fruit) => set({ fruit })}
    renderInput={(props) => <TextField {...props} label="Fruit" />}
  />
));

export const dialog = reactApp(({ set }) => {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button id="open" onClick={() => setOpen(true)}>
        Edit
      </Button>
      <Button id="after" onClick={() => set({ after: true })}>
        After
      </Button>
      <Dialog open={isOpen}>
        <TextField id="name" label="Name" onChange={({ target }) => set({ name: target.value })} />
        <Button id="close" onClick={() => setOpen(false)}>
          Done
        </Button>
      </Dialog>
    </>
  );
});

export const controls = reactApp(({ set }) => (
  <>
    <Switch onChange={(_, agreed) => set({ agreed })} />
    <Slider defaultValue={10} onChange={(_, volume) => set({ volume })} />
  </>
));
