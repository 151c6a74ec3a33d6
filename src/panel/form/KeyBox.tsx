import { useState, type KeyboardEvent, type ReactNode } from 'react';
import { flushSync } from 'react-dom';

/** A dictionary's key. It is renamed only when it is whole, since a part of it may be another key. */
export function KeyBox({ name, onRename }: { name: string; onRename(name: string): void }): ReactNode {
  const [typed, setTyped] = useState<string>();

  function rename(): void {
    if (typed !== undefined) onRename(typed);
    setTyped(undefined);
  }

  function renameAndRun(event: KeyboardEvent<HTMLInputElement>): void {
    if (event.key !== 'Enter' || event.nativeEvent.isComposing) return;
    event.preventDefault();
    const box = event.currentTarget;
    const { form, value } = box;
    flushSync(rename);
    // A key that is taken gets a suffix, which the user should see before it is sent.
    if (box.value === value) form!.requestSubmit();
  }

  return (
    <input
      className="mono"
      aria-label="Key"
      value={typed ?? name}
      onChange={({ target }) => setTyped(target.value)}
      onBlur={rename}
      onKeyDown={renameAndRun}
    />
  );
}
