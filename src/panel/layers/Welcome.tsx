import { FolderDown } from 'lucide-react';
import type { ReactNode } from 'react';
import { useScriptableOrigin } from '../state/tab';
import { EmptyState } from '../ui/EmptyState';
import { LoadButtons, NewLayerButton } from './LoadButtons';

export function Welcome(): ReactNode {
  const origin = useScriptableOrigin();
  return (
    <div className="welcome scroll">
      <div className="welcome-drop">
        <EmptyState
          icon={FolderDown}
          title="Give this page tools that an agent can call"
          actions={<LoadButtons />}
        >
          Drop an app folder here: one that holds <code>.sightkick</code> and <code>.sightmap</code>.
        </EmptyState>
      </div>
      <div className="row wrap">
        <span className="muted">
          {origin
            ? 'No folder? Pick and record tools from the page.'
            : 'Extensions cannot touch this page. Open an http or https page.'}
        </span>
        <NewLayerButton variant="primary" />
      </div>
    </div>
  );
}
