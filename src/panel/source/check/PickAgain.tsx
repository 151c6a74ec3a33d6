import { Crosshair } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ComponentEntry } from '../../../compiler/types';
import { openBuild } from '../../state/navigation';
import { Button } from '../../ui/Button';

export function PickAgain({ component }: { component: ComponentEntry }): ReactNode {
  return (
    <Button
      icon={Crosshair}
      title={`Point at ${component.name} in the page, to replace its selector`}
      onClick={() => openBuild({ kind: 'repair', component })}
    >
      Pick again
    </Button>
  );
}
