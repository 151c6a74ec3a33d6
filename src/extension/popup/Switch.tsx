import type { ReactNode } from 'react';
import { attempt } from './state';

interface SwitchProps {
  label: string;
  detail: string;
  on: boolean;
  set(on: boolean): Promise<void>;
}

export function Switch({ label, detail, on, set }: SwitchProps): ReactNode {
  return (
    <label className="switch-row">
      <span className="spacer">
        <span className="ellipsis">{label}</span> <span className="muted">{detail}</span>
      </span>
      <input
        type="checkbox"
        role="switch"
        checked={on}
        onChange={({ target }) => attempt(set(target.checked))}
      />
    </label>
  );
}
