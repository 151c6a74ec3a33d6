import { useRef, useState } from 'react';
import { search } from './choices';
import { reactApp } from './react';

/** Mounts a controlled widget, which is given its value and the function that sets it. */
export const widget = (Widget) =>
  reactApp(({ value, set }) => (
    <div id="it" style={{ width: 400 }}>
      <Widget value={value} choose={(value) => set({ value })} />
    </div>
  ));

/** The server's answer to the last search, and the function that starts one. */
export function useSearch() {
  const [found, setFound] = useState([]);
  const timer = useRef();
  const ask = (text) => {
    clearTimeout(timer.current);
    timer.current = setTimeout(() => search(text).then(setFound), 150);
  };
  return [found, ask];
}
