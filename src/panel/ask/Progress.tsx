import { useMemo, type ReactNode } from 'react';
import { guidanceGraph } from '../journeys/graph';
import { GraphView } from '../journeys/GraphView';
import { useCurrentLayer } from '../state/library';
import { Trail } from '../tools/Trail';
import { Boundary } from '../ui/Boundary';
import '../journeys/JourneysView.css';

/** A larger graph needs the whole of the Journeys view. */
const MOST_NODES = 40;

/** The journey graph and the trail, which follow the model's calls. */
export function Progress(): ReactNode {
  const layer = useCurrentLayer();
  const ir = layer?.ir;
  const graph = useMemo(() => ir && guidanceGraph(ir), [ir]);
  if (!layer || !graph?.nodes.length || graph.nodes.length > MOST_NODES) return null;
  return (
    <div className="pane ask-progress">
      <Boundary fallback={() => null}>
        <GraphView layer={layer} graph={graph} />
      </Boundary>
      <Trail />
    </div>
  );
}
