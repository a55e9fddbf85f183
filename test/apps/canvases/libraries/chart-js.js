import Chart from 'chart.js/auto';

let count = 0;

export function mount(box, _, onHover) {
  const chart = new Chart(box.appendChild(document.createElement('canvas')), {
    type: 'bar',
    data: {
      labels: ['Jan', 'שלום', '🎉'],
      datasets: [
        { label: 'Sales', data: [10 + count++, 20.5, -3] },
        { label: 'Costs', data: [4, 5, 6], hidden: true },
      ],
    },
    options: { animation: false, onHover, plugins: { title: { display: true, text: 'Takings' } } },
  });
  return {
    set(value) {
      chart.data.datasets[0].data[0] = value;
      chart.update();
    },
  };
}
