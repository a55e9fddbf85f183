import { AllCommunityModule, createGrid, ModuleRegistry } from 'ag-grid-community';
import IMask from 'imask';
import Sortable from 'sortablejs';

document.getElementById('app').innerHTML = `
  <label>Phone <input id="phone"></label> <label>Amount <input id="amount"></label>
  <ul id="list">${['Wash', 'Cook', 'Shop', 'Rest'].map((id) => `<li data-id="${id}" style="padding:8px">${id}</li>`).join('')}</ul>
  <div id="grid" style="height:400px"></div>`;

ModuleRegistry.registerModules([AllCommunityModule]);
const rows = Array.from({ length: 10_000 }, (_, index) => ({
  item: `Part ${index}`,
  stock: 20_000 + index,
}));

window.widgets = {
  phone: IMask(document.getElementById('phone'), { mask: '+1 (000) 000-0000' }),
  amount: IMask(document.getElementById('amount'), {
    mask: Number,
    thousandsSeparator: ',',
    radix: '.',
  }),
  list: Sortable.create(document.getElementById('list'), { animation: 150 }),
  grid: createGrid(document.getElementById('grid'), {
    rowData: rows,
    columnDefs: [{ field: 'item' }, { field: 'stock', editable: true }],
    rowSelection: { mode: 'multiRow' },
  }),
};
