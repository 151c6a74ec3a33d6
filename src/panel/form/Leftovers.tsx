import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { MASK } from '../../ir/secrets';
import { IconButton } from '../ui/Button';
import { withArgument, type Arguments } from './fields';
import { holdsSecret, type Secrecy } from './secrets';

export interface FieldsProps {
  args: Arguments;
  secrets: Secrecy;
  onChange(args: Arguments): void;
}

/** Arguments that no field can show, from JSON mode or an earlier run. Nothing is sent unseen. */
export function Leftovers({ names, args, secrets, onChange }: FieldsProps & { names: string[] }): ReactNode {
  return names.map((name) => (
    <div key={name} className="leftover row">
      <span className="muted">Also sent</span>
      <code className="spacer prose">
        {name}: {holdsSecret(name, args[name], secrets) ? MASK : JSON.stringify(args[name])}
      </code>
      <IconButton
        icon={X}
        label={`Leave out ${name}`}
        onClick={() => onChange(withArgument(args, name, undefined))}
      />
    </div>
  ));
}
