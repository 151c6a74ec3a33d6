import { Presentation, Route, X } from 'lucide-react';
import { lazy, Suspense, useMemo, useState, type ReactNode } from 'react';
import type { Layer } from '../../extension/layer';
import type { IR } from '../../ir/types';
import { PlansSwitch } from '../plans/PlansSwitch';
import { SaveAsTestButton } from '../plans/SaveAsTestButton';
import { useShownPlan } from '../plans/shown';
import { useCurrentLayer } from '../state/library';
import { clearTrail, useRuns } from '../state/runs';
import { Trail } from '../tools/Trail';
import { Banner } from '../ui/Banner';
import { Boundary } from '../ui/Boundary';
import { Button, IconButton } from '../ui/Button';
import { EmptyState } from '../ui/EmptyState';
import { SharedToolbar, ToolbarItems } from '../ui/SharedToolbar';
import { Split } from '../ui/Split';
import { guidanceGraph, journeysOf, type Graph } from './graph';
import { GraphView } from './GraphView';
import { Walk } from './Walk';
import './JourneysView.css';

const PlansView = lazy(() => import('../plans/PlansView'));

/** Past this, a drawing takes long to lay out and cannot be read. */
const MOST_NODES = 150;

const notDrawn = (reason: string): ReactNode => (
  <EmptyState title="This graph is not drawn">{reason}</EmptyState>
);

function NoJourneys(): ReactNode {
  return (
    <EmptyState icon={Route} title="No journeys">
      A journey names tools in the order that they are used, so that each result can tell an agent what to
      call next. Write one under <code>journeys:</code> in the tool layer.
    </EmptyState>
  );
}

function Journeys({ layer, ir }: { layer: Layer; ir: IR }): ReactNode {
  const { info } = layer;
  const journeys = useMemo(() => journeysOf(ir, info), [ir, info]);
  const [name, setName] = useState('');
  const [walkAt, setWalkAt] = useState<number>();
  const [walked, setWalked] = useState<{ name: string; runIds: string[] }>();
  const chosen = journeys.find((journey) => journey.name === name);
  // Most edits leave the graph as it was, and must not pay for laying it out again.
  const shape = useMemo(() => JSON.stringify(guidanceGraph(ir, chosen)), [ir, chosen]);
  const graph = useMemo(() => JSON.parse(shape) as Graph, [shape]);
  const journey = chosen ?? journeys[0];
  if (!journey || !graph.nodes.length) return <NoJourneys />;
  // An edit may shorten or remove the journey that is being walked.
  const step = walkAt === undefined ? undefined : chosen?.steps[walkAt];
  const endWalk = (): void => setWalkAt(undefined);

  const finishWalk = (): void => {
    const { runs, trailStart } = useRuns.getState();
    const runIds = runs
      .filter(({ startedAt, caller }) => startedAt > trailStart && caller === 'panel')
      .map(({ id }) => id);
    setWalked({ name: journey.name, runIds });
    endWalk();
  };
  const startWalk = (): void => {
    setWalked(undefined);
    clearTrail();
    setName(journey.name);
    setWalkAt(0);
  };

  const picture =
    graph.nodes.length > MOST_NODES ? (
      notDrawn(
        `It has ${graph.nodes.length} tools, and at most ${MOST_NODES} are drawn.${chosen ? '' : ' Choose one journey.'}`,
      )
    ) : (
      <Boundary key={shape} fallback={notDrawn}>
        <GraphView layer={layer} graph={graph} current={step?.tool} />
      </Boundary>
    );
  return (
    <>
      <ToolbarItems>
        <select
          className="journey-choice"
          aria-label="Journey"
          value={chosen?.name ?? ''}
          onChange={({ target }) => {
            setName(target.value);
            endWalk();
          }}
        >
          <option value="">All journeys</option>
          {journeys.map((option) => (
            <option key={option.name} value={option.name}>
              {option.name}
            </option>
          ))}
        </select>
        <Button className="walk-button" icon={step ? X : Presentation} onClick={step ? endWalk : startWalk}>
          <span className="ellipsis">{step ? 'End the walk' : `Walk ${journey.name}`}</span>
        </Button>
        <span className="muted ellipsis spacer">{chosen?.description}</span>
        <span className="graph-legend row muted" aria-hidden>
          <i data-next /> suggested next <i data-offered /> offered now <i /> not offered here
        </span>
      </ToolbarItems>
      {walked && (
        <Banner
          tone="info"
          actions={
            <>
              <SaveAsTestButton {...walked} />
              <IconButton icon={X} label="Dismiss" onClick={() => setWalked(undefined)} />
            </>
          }
        >
          You have walked {walked.name}. As a test, it tells you when the site has changed.
        </Banner>
      )}
      {step ? (
        <Split
          id="walk"
          size="30%"
          first={picture}
          second={
            <Walk layerId={layer.id} journey={journey} at={walkAt!} onMove={setWalkAt} onEnd={finishWalk} />
          }
        />
      ) : (
        picture
      )}
      <Trail />
    </>
  );
}

export default function JourneysView(): ReactNode {
  const layer = useCurrentLayer();
  const showsPlans = useShownPlan(({ isShown }) => isShown);
  const journeys = layer?.ir ? <Journeys key={layer.id} layer={layer} ir={layer.ir} /> : <NoJourneys />;
  return (
    <SharedToolbar lead={<PlansSwitch />}>
      <Suspense>{showsPlans ? <PlansView /> : journeys}</Suspense>
    </SharedToolbar>
  );
}
