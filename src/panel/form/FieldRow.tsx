import type { ReactNode } from 'react';
import { Description } from '../ui/Description';

interface Props {
  /** Of the control. Its description has this id and `-about`. */
  id: string;
  name: string;
  type?: string;
  required?: boolean;
  description?: string;
  children: ReactNode;
}

export function FieldRow({ id, name, type, required, description, children }: Props): ReactNode {
  return (
    <div className="field">
      <div className="row">
        <label htmlFor={id} className="mono ellipsis">
          {name}
        </label>
        {required && (
          <span className="field-required" title="Required" aria-hidden>
            *
          </span>
        )}
        <span className="field-type muted">{type}</span>
      </div>
      {children}
      {description && (
        <p id={`${id}-about`} className="field-about muted prose">
          <Description text={description} />
        </p>
      )}
    </div>
  );
}
