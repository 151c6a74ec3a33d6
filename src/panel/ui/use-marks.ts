import { useState } from 'react';
import type { Modifiers } from './ListBox';

interface Marks {
  /** In the list's order. */
  marked: string[];
  /** Takes a click or a key on an item, and returns the item to select. */
  mark(key: string, modifiers: Modifiers): string;
}

/** Several items of a list, around the `selected` one. Selecting another from outside leaves only that. */
export function useMarks(keys: string[], selected: string | undefined): Marks {
  const [state, setState] = useState<{ anchor?: string; last?: string; chosen: string[] }>({ chosen: [] });
  const isCurrent = state.last === selected;
  const marked = keys.filter((key) => (isCurrent ? state.chosen.includes(key) : key === selected));
  const anchor = isCurrent && keys.includes(state.anchor!) ? state.anchor : selected;

  function mark(key: string, { shiftKey, ctrlKey, metaKey }: Modifiers): string {
    const ends = [keys.indexOf(anchor!), keys.indexOf(key)];
    const others = ctrlKey || metaKey ? marked.filter((one) => one !== key) : [];
    const toggled = marked.includes(key) && others.length ? others : [...others, key];
    const chosen = shiftKey ? keys.slice(Math.min(...ends), Math.max(...ends) + 1) : toggled;
    const last = chosen.includes(key) ? key : chosen[0]!;
    setState({ anchor: shiftKey ? anchor : last, last, chosen });
    return last;
  }
  return { marked, mark };
}
