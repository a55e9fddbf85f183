import { Button, DatePicker, Dropdown, Flex, Select, Slider, Switch } from 'antd';
import { countries, mount } from './mount.jsx';

const options = countries.map((label) => ({ label, value: label }));

mount({ volume: 30, alerts: false }, ({ state, set }) => (
  <Flex vertical gap={16} style={{ width: 400 }}>
    <Select aria-label="Home" options={options} onChange={(home) => set({ home })} />
    <Select
      aria-label="Visited"
      mode="multiple"
      options={options}
      onChange={(visited) => set({ visited })}
    />
    <Select aria-label="Wish" showSearch options={options} onChange={(wish) => set({ wish })} />
    <DatePicker aria-label="Departure" onChange={(_, departure) => set({ departure })} />
    <Slider
      ariaLabelForHandle="Volume"
      value={state.volume}
      onChange={(volume) => set({ volume })}
    />
    <Switch aria-label="Alerts" checked={state.alerts} onChange={(alerts) => set({ alerts })} />
    <Dropdown
      trigger={['click']}
      menu={{ items: [{ key: 1, label: 'Archive' }], onClick: () => set({ archived: true }) }}
    >
      <Button>Actions</Button>
    </Dropdown>
  </Flex>
));
