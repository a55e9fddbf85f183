import {
  Autocomplete,
  Button,
  Menu,
  MenuItem,
  Slider,
  Stack,
  Switch,
  TextField,
} from '@mui/material';
import { AdapterDayjs } from '@mui/x-date-pickers/AdapterDayjs';
import { DatePicker } from '@mui/x-date-pickers/DatePicker';
import { LocalizationProvider } from '@mui/x-date-pickers/LocalizationProvider';
import { useState } from 'react';
import { countries, mount } from './mount.jsx';

const items = countries.map((name) => (
  <MenuItem key={name} value={name}>
    {name}
  </MenuItem>
));

mount({ home: '', visited: ['France'], volume: 30, alerts: false }, ({ state, set }) => {
  const [anchor, setAnchor] = useState(null);
  const archive = () => {
    set({ archived: true });
    setAnchor(null);
  };
  return (
    <Stack spacing={2} sx={{ width: 400, margin: 2 }}>
      <TextField
        select
        label="Home"
        value={state.home}
        onChange={({ target }) => set({ home: target.value })}
      >
        {items}
      </TextField>
      <TextField
        select
        label="Visited"
        slotProps={{ select: { multiple: true } }}
        value={state.visited}
        onChange={({ target }) => set({ visited: target.value })}
      >
        {items}
      </TextField>
      <Autocomplete
        options={countries}
        onChange={(_, wish) => set({ wish })}
        renderInput={(field) => <TextField {...field} label="Wish" />}
      />
      <LocalizationProvider dateAdapter={AdapterDayjs}>
        <DatePicker
          label="Departure"
          onChange={(day) => set({ departure: day?.format('YYYY-MM-DD') })}
        />
      </LocalizationProvider>
      <Slider aria-label="Volume" value={state.volume} onChange={(_, volume) => set({ volume })} />
      <Switch
        slotProps={{ input: { 'aria-label': 'Alerts' } }}
        checked={state.alerts}
        onChange={(_, alerts) => set({ alerts })}
      />
      <Button onClick={({ currentTarget }) => setAnchor(currentTarget)}>Actions</Button>
      <Menu anchorEl={anchor} open={!!anchor} onClose={() => setAnchor(null)}>
        <MenuItem onClick={archive}>Archive</MenuItem>
      </Menu>
    </Stack>
  );
});
