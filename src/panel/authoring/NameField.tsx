import { useState, type ComponentProps, type ReactNode } from 'react';

interface Props extends Omit<ComponentProps<'input'>, 'value'> {
  label: string;
  value: string;
  onCommit(value: string): void;
}

/** Text that is edited in place. It counts on Enter or on leaving; Escape puts it back. */
export function NameField({ label, value, onCommit, className = '', ...rest }: Props): ReactNode {
  const [text, setText] = useState<string>();
  function commit(): void {
    if (text !== undefined && text !== value) onCommit(text.trim());
    setText(undefined);
  }
  return (
    <input
      className={`build-name ${className}`}
      aria-label={label}
      title={label}
      spellCheck={false}
      value={text ?? value}
      onChange={({ target }) => setText(target.value)}
      onBlur={commit}
      onKeyDown={(event) => {
        if (event.key === 'Enter') commit();
        if (event.key !== 'Escape' || text === undefined) return;
        // Otherwise DevTools opens its console.
        event.stopPropagation();
        setText(undefined);
      }}
      {...rest}
    />
  );
}
