import { ListFilter } from 'lucide-react';
import type { ReactNode } from 'react';
import './Toolbar.css';

export function Toolbar({ children }: { children: ReactNode }): ReactNode {
  return <div className="toolbar">{children}</div>;
}

interface SearchBoxProps {
  label: string;
  value: string;
  onChange(value: string): void;
  onEnter?(): void;
}

export function SearchBox({ label, value, onChange, onEnter }: SearchBoxProps): ReactNode {
  return (
    <label className="search-box">
      <ListFilter />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        spellCheck={false}
        value={value}
        onChange={(event) => onChange(event.target.value)}
        onKeyUp={({ key }) => key === 'Enter' && onEnter?.()}
      />
    </label>
  );
}
