import { useState } from 'react';
import { createRoot } from 'react-dom/client';

export const FRUITS = ['Apple', 'Pear', 'Plum'];

/** Mounts a component that is given the app's state, which tests read as `window.state`. */
export function reactApp(View, initial = {}) {
  function App() {
    const [state, setState] = useState(initial);
    Object.assign(window, { state });
    document.documentElement.dataset.state = JSON.stringify(state);
    return <View {...state} set={(change) => setState((old) => ({ ...old, ...change }))} />;
  }
  return (root) => createRoot(root).render(<App />);
}
