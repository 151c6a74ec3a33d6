import { useId, type ReactNode } from 'react';
import './Segmented.css';

interface Props<Value> {
  label: string;
  value: Value;
  options: readonly { value: Value; label: string; title?: string }[];
  onChange(value: Value): void;
}

export function Segmented<Value>({ label, value, options, onChange }: Props<Value>): ReactNode {
  const name = useId();
  return (
    <div className="segmented" role="radiogroup" aria-label={label}>
      {options.map((option) => (
        <label key={option.label} title={option.title}>
          <input
            type="radio"
            name={name}
            checked={option.value === value}
            onChange={() => onChange(option.value)}
          />
          {option.label}
        </label>
      ))}
    </div>
  );
}
