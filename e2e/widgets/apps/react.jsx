import { useEffect, useState } from 'react';
import { FRUITS, reactApp } from '../support/react';

export const form = reactApp(
  ({ name, notes, fruit, agreed, size, day, count, volume, set }) => {
    const bind = (key) => ({ id: key, onChange: ({ target }) => set({ [key]: target.value }) });
    return (
      <>
        <input value={name} {...bind('name')} />
        <textarea value={notes} {...bind('notes')} />
        <select value={fruit} {...bind('fruit')}>
          {FRUITS.map((item) => (
            <option key={item}>{item}</option>
          ))}
        </select>
        <input id="agreed" type="checkbox" checked={agreed} onChange={() => set({ agreed: !agreed })} />
        <input type="radio" value="L" checked={size === 'L'} {...bind('size')} />
        <input type="date" value={day} {...bind('day')} />
        <input type="number" value={count} {...bind('count')} />
        <input type="range" value={volume} {...bind('volume')} />
      </>
    );
  },
  { name: 'old', notes: 'old', fruit: 'Apple', agreed: false, size: 'S', day: '', count: '1', volume: '0' },
);

export const commitOnBlur = reactApp(({ set }) => {
  const [draft, setDraft] = useState('old');
  return (
    <>
      <input
        value={draft}
        onChange={({ target }) => setDraft(target.value)}
        onBlur={() => set({ saved: draft })}
      />
      <button>Elsewhere</button>
    </>
  );
});

export const commitOnEnter = reactApp(({ set }) => {
  const [draft, setDraft] = useState('');
  const onKeyDown = ({ key }) => key === 'Enter' && set({ saved: draft });
  return <input value={draft} onChange={({ target }) => setDraft(target.value)} onKeyDown={onKeyDown} />;
});

/** The button acts on a copy of the text that an effect makes after the render. */
export const derivedState = reactApp(
  ({ text, set }) => {
    const [copy, setCopy] = useState('');
    useEffect(() => setCopy(text), [text]);
    return (
      <>
        <input value={text} onChange={({ target }) => set({ text: target.value })} />
        <button onClick={() => set({ saved: copy })}>Save</button>
      </>
    );
  },
  { text: '' },
);

export const stubborn = reactApp(
  ({ digits, set }) => (
    <>
      <input
        id="digits"
        value={digits}
        onChange={({ target }) => /^\d*$/.test(target.value) && set({ digits: target.value })}
      />
      <input type="checkbox" checked={false} onChange={() => {}} />
      <select value="Apple" onChange={() => {}}>
        {FRUITS.map((item) => (
          <option key={item}>{item}</option>
        ))}
      </select>
    </>
  ),
  { digits: '12' },
);
