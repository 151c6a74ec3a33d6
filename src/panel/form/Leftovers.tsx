import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../ui/Button';
import { withArgument, type Arguments } from './fields';
import { withMasks, type Secrecy } from './secrets';

export interface FieldsProps {
  args: Arguments;
  secrets: Secrecy;
  onChange(args: Arguments): void;
}

/** Arguments that no field can show, from JSON mode or an earlier run. Nothing is sent unseen. */
export function Leftovers({ names, args, secrets, onChange }: FieldsProps & { names: string[] }): ReactNode {
  const shown = withMasks(args, secrets);
  return names.map((name) => (
    <div key={name} className="leftover row">
      <span className="muted">Also sent</span>
      <code className="spacer prose">
        {name}: {JSON.stringify(shown[name])}
      </code>
      <IconButton
        icon={X}
        label={`Leave out ${name}`}
        onClick={() => onChange(withArgument(args, name, undefined))}
      />
    </div>
  ));
}
