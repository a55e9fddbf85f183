import { useState } from 'react';
import { createRoot } from 'react-dom/client';

/** Renders a page from its state, and leaves that state where a test can read it. */
export function mount(initial, Page) {
  function App() {
    const [state, setState] = useState(initial);
    window.state = state;
    return <Page state={state} set={(change) => setState((old) => ({ ...old, ...change }))} />;
  }
  createRoot(document.getElementById('app')).render(<App />);
}

export const countries = ['France', 'Germany', 'Guinea', 'Guinea-Bissau', 'Norway'];
