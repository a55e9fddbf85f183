import { DndContext } from '@dnd-kit/core';
import { arrayMove, SortableContext, useSortable } from '@dnd-kit/sortable';
import Select from 'react-select';
import AsyncSelect from 'react-select/async';
import { countries, mount } from './mount.jsx';

const options = countries.map((label) => ({ label, value: label }));

const search = (text) =>
  new Promise((found) =>
    setTimeout(
      found,
      200,
      options.filter(({ label }) => label.includes(text)),
    ),
  );

function Item({ id }) {
  const { attributes, listeners, setNodeRef, transform, transition } = useSortable({ id });
  const style = { padding: 12, transition, transform: transform && `translateY(${transform.y}px)` };
  return (
    <div ref={setNodeRef} style={style} {...attributes} {...listeners}>
      {id}
    </div>
  );
}

mount(
  { name: '', plan: '', agreed: false, order: ['Wash', 'Cook', 'Shop', 'Rest'] },
  ({ state, set }) => {
    const submit = (event) => {
      event.preventDefault();
      set({ sent: `${state.name} ${state.plan}` });
    };
    const sort = ({ active, over }) =>
      set({
        order: arrayMove(state.order, state.order.indexOf(active.id), state.order.indexOf(over.id)),
      });
    return (
      <>
        <form onSubmit={submit}>
          <label>
            Name <input value={state.name} onChange={({ target }) => set({ name: target.value })} />
          </label>
          <label>
            Plan{' '}
            <select value={state.plan} onChange={({ target }) => set({ plan: target.value })}>
              <option value="">Choose</option>
              <option value="pro">Professional</option>
            </select>
          </label>
          <label>
            Agree{' '}
            <input
              type="checkbox"
              checked={state.agreed}
              onChange={({ target }) => set({ agreed: target.checked })}
            />
          </label>
          <label>
            Frozen <input value="A-17" onChange={() => {}} />
          </label>
          <button type="submit" disabled={!state.name || !state.plan || !state.agreed}>
            Submit
          </button>
        </form>
        <Select
          aria-label="Home"
          options={options}
          onChange={({ value }) => set({ home: value })}
        />
        <Select
          aria-label="Visited"
          isMulti
          options={options}
          onChange={(all) => set({ visited: all.map(({ value }) => value) })}
        />
        <AsyncSelect
          aria-label="Wish"
          loadOptions={search}
          onChange={({ value }) => set({ wish: value })}
        />
        <DndContext onDragEnd={sort}>
          <SortableContext items={state.order}>
            {state.order.map((id) => (
              <Item key={id} id={id} />
            ))}
          </SortableContext>
        </DndContext>
      </>
    );
  },
);
