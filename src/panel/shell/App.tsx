import { Bug } from 'lucide-react';
import { lazy, useState, type ComponentType, type ReactNode } from 'react';
import { IntakeOverlays } from '../layers/IntakeOverlays';
import { LayerBar } from '../layers/LayerBar';
import { useNavigation, VIEWS, type ViewName } from '../state/navigation';
import { ToolsView } from '../tools/ToolsView';
import { Boundary } from '../ui/Boundary';
import { Button } from '../ui/Button';
import { EmptyState } from '../ui/EmptyState';
import { Notices } from './Notices';
import { Problems } from './Problems';
import { ViewTabs } from './ViewTabs';
import './App.css';

const COMPONENTS: Record<ViewName, ComponentType> = {
  tools: ToolsView,
  runs: lazy(() => import('../runs/RunsView')),
  journeys: lazy(() => import('../journeys/JourneysView')),
  ask: lazy(() => import('../ask/AskView')),
  source: lazy(() => import('../source/SourceView')),
  build: lazy(() => import('../authoring/BuildView')),
};

function crashed(problem: string, retry: () => void): ReactNode {
  return (
    <EmptyState
      icon={Bug}
      title="This view stopped working"
      actions={<Button onClick={retry}>Try again</Button>}
    >
      {problem}
    </EmptyState>
  );
}

/** Mounted when it is first opened, and kept, so that it is found as it was left. */
function View({ name }: { name: ViewName }): ReactNode {
  const active = useNavigation(({ view }) => view === name);
  const [opened, setOpened] = useState(active);
  if (active && !opened) setOpened(true);
  const Content = COMPONENTS[name];
  return (
    <div
      id={`view-${name}`}
      className="pane"
      role="tabpanel"
      aria-labelledby={`tab-${name}`}
      hidden={!active}
    >
      {opened && (
        <Boundary fallback={crashed}>
          <Content />
        </Boundary>
      )}
    </div>
  );
}

export function App(): ReactNode {
  return (
    <>
      <header className="app-bar">
        <h1 className="visually-hidden">Sightkick</h1>
        <ViewTabs />
        <LayerBar />
      </header>
      <main className="pane">
        <Notices />
        <Problems />
        {VIEWS.map((name) => (
          <View key={name} name={name} />
        ))}
        <IntakeOverlays />
      </main>
    </>
  );
}
