import { ArrowRight, MapPin, Shrink } from 'lucide-react';
import { useEffect, useId, useMemo, useRef, useState, type ReactNode } from 'react';
import type { Layer } from '../../extension/layer';
import { matchesRoute } from '../../ir/route';
import { OutcomeIcon, outcomeOf } from '../result/outcome';
import { openTool } from '../state/navigation';
import { useTrail } from '../state/runs';
import { useTab } from '../state/tab';
import { IconButton } from '../ui/Button';
import { useSize } from '../ui/use-size';
import type { Graph } from './graph';
import { draw, type Drawing } from './layout';

const MARGIN = 18;
const LEGIBLE_ZOOM = 0.85;

/** Laid out across or down, whichever hides less of it. */
function useDrawing(graph: Graph, room: { width: number; height: number }): Drawing {
  const across = useMemo(() => draw(graph, 'LR'), [graph]);
  const fits = across.width <= room.width;
  const down = useMemo(() => (fits ? undefined : draw(graph, 'TB')), [graph, fits]);
  const share = ({ width, height }: Drawing): number =>
    Math.min(1, room.width / width) * Math.min(1, room.height / height);
  return down && share(down) > share(across) ? down : across;
}

interface Props {
  layer: Layer;
  graph: Graph;
  /** The tool that a guided walk has reached. */
  current?: string;
}

export function GraphView({ layer, graph, current }: Props): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const arrowId = useId();
  const room = useSize(frame);
  const { width, height, nodes, groups, links } = useDrawing(graph, room);
  const [fitted, setFitted] = useState(false);
  const fit = Math.min(1, (room.width - MARGIN) / width, (room.height - MARGIN) / height);
  const zoom = fitted || fit >= LEGIBLE_ZOOM ? fit : 1;
  const status = useTab((state) => state.status);
  const trail = useTrail().filter(({ layerId }) => layerId === layer.id);

  const address = URL.parse(status?.url ?? '');
  const routes = new Map(layer.ir?.views.map(({ name, route }) => [name, route]));
  const offered = new Set(
    status?.offered.filter(({ layerId }) => layerId === layer.id).map(({ name }) => name),
  );
  const lastRuns = new Map(trail.map((run) => [run.tool, run]));
  const taken = new Set(trail.slice(1).map(({ tool }, i) => `${trail[i]!.tool} ${tool}`));
  // A failure gives no guidance, so the suggestion that led to it still stands.
  const latest = trail.findLast(({ envelope }) => envelope?.ok);
  const suggested = new Map(latest?.envelope?.guidance?.map(({ tool, reason }) => [tool, reason]));
  const reasons = new Map(links.toReversed().map(({ to, reason }) => [to, reason]));
  const descriptions = new Map(layer.ir?.tools.map(({ name, description }) => [name, description]));

  const followed = current ?? [...suggested.keys()][0] ?? latest?.tool;
  useEffect(() => {
    frame
      .current!.querySelector('[data-followed=true]')
      ?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }, [followed, width, zoom]);

  return (
    <div ref={frame} className="graph-pane pane">
      <div className="graph-frame scroll">
        <div className="graph" role="group" aria-label="Guidance graph" style={{ width, height, zoom }}>
          {groups.map(({ view, box }) => {
            const route = routes.get(view) ?? '';
            const here = address !== null && offered.size > 0 && matchesRoute(route, address);
            return (
              <div key={view} className="graph-group" data-here={here} style={box}>
                <div className="row" title={route}>
                  {here && <MapPin role="img" aria-label="You are here" />}
                  <b className="ellipsis">{view}</b>
                </div>
              </div>
            );
          })}
          <svg className="graph-links" width={width} height={height} aria-hidden>
            <marker
              id={arrowId}
              viewBox="0 0 8 8"
              refX="7.5"
              refY="4"
              markerWidth="8"
              markerHeight="8"
              markerUnits="userSpaceOnUse"
              orient="auto"
            >
              <path d="M0,0.5 L8,4 L0,7.5 Z" fill="context-stroke" />
            </marker>
            {links.map(({ from, to, path }) => {
              const key = `${from} ${to}`;
              const state =
                from === latest?.tool && suggested.has(to) ? 'next' : taken.has(key) ? 'taken' : undefined;
              return <path key={key} d={path} data-state={state} markerEnd={`url(#${arrowId})`} />;
            })}
          </svg>
          {nodes.map(({ name, box }) => {
            const run = lastRuns.get(name);
            const why = suggested.get(name) ?? reasons.get(name) ?? descriptions.get(name);
            return (
              <button
                key={name}
                type="button"
                className="graph-node"
                style={box}
                title={[name, why].filter(Boolean).join('\n')}
                data-offered={offered.has(name)}
                data-next={current ? name === current : suggested.has(name)}
                data-followed={name === followed}
                onClick={() => openTool(name, layer.id)}
              >
                <span className="row">
                  <code className="ellipsis spacer">{name}</code>
                  {suggested.has(name) && (
                    <ArrowRight className="outcome-icon accent" role="img" aria-label="Suggested next" />
                  )}
                  {run && <OutcomeIcon outcome={outcomeOf(run)} />}
                </span>
                <span className="visually-hidden">
                  {offered.has(name) ? 'Offered now.' : 'Not offered here.'}
                </span>
                <span className="graph-why muted">{why}</span>
              </button>
            );
          })}
        </div>
      </div>
      {fit < LEGIBLE_ZOOM && (
        <IconButton
          icon={Shrink}
          label="Fit the whole graph"
          aria-pressed={fitted}
          onClick={() => setFitted(!fitted)}
        />
      )}
    </div>
  );
}
