import { FlaskConical, ListChecks, Square } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Plan } from '../../compiler/plan/model';
import type { Layer } from '../../extension/layer';
import { needsOf, uncalledTools } from '../../plans/needs';
import { OutcomeIcon } from '../result/outcome';
import { useSource, type Source } from '../source/store';
import { useCurrentLayer } from '../state/library';
import { attempt } from '../state/notices';
import { useScriptableOrigin } from '../state/tab';
import { Button } from '../ui/Button';
import { EmptyState } from '../ui/EmptyState';
import { ListBox } from '../ui/ListBox';
import { ToolbarItems } from '../ui/SharedToolbar';
import { Split } from '../ui/Split';
import { AskSecrets } from './AskSecrets';
import { lastRunOf, runPlans, usePlanRuns } from './plan-runs';
import { PlanDetail } from './PlanDetail';
import { useShownPlan } from './shown';
import { startUrlOf } from './start-url';
import { STATES } from './states';
import './plans.css';

const select = ({ file }: Plan): void => useShownPlan.setState({ file });

function tally(states: (keyof typeof STATES)[]): string {
  if (states.every((state) => state === 'waiting')) return '';
  const groups = Map.groupBy(states, (state) => STATES[state].label.toLowerCase());
  return Array.from(groups, ([label, { length }]) => `${length} ${label}`).join(', ');
}

function Plans({ layer, source, plans }: { layer: Layer; source: Source; plans: Plan[] }): ReactNode {
  const { results, stop } = usePlanRuns();
  const file = useShownPlan((state) => state.file);
  const startUrl = startUrlOf(layer, useScriptableOrigin());
  const [skipsShared, setSkipsShared] = useState(false);
  const [asking, setAsking] = useState<{ names: string[]; chosen: Plan[] }>();
  const selected = plans.find((plan) => plan.file === file) ?? plans[0]!;
  const sound = plans.filter(({ isBroken }) => !isBroken);
  const stateOf = (plan: Plan): keyof typeof STATES =>
    plan.isBroken ? 'broken' : (lastRunOf(results, source, plan)?.state ?? 'waiting');

  const { ir } = source.compilation;
  const obstacle = !ir
    ? 'The layer has errors.'
    : !startUrl && 'Enable the layer on this site to run its plans.';
  const mayRun = !obstacle && !stop;
  const uncalled = ir ? uncalledTools(plans, ir) : [];

  function start(chosen: Plan[], secrets: Record<string, string>): void {
    const setting = { layer: { ...layer, ir }, source, startUrl: startUrl!, secrets, skipsShared };
    attempt(runPlans(chosen, setting).then((failed) => failed && select(failed)));
  }
  function run(chosen: Plan[]): void {
    const needs = chosen.flatMap((plan) => needsOf(skipsShared ? { ...plan, before: [] } : plan, ir!));
    if (needs.length) setAsking({ names: [...new Set(needs.map(({ name }) => name))], chosen });
    else start(chosen, {});
  }
  function runAll(): void {
    const isShared = (plan: Plan): boolean => plans.some(({ before }) => before.includes(plan));
    run(sound.filter((plan) => !skipsShared || !isShared(plan)));
  }

  const list = (
    <>
      <ListBox
        label="Plans"
        items={plans}
        keyOf={(plan) => plan.file}
        selected={selected.file}
        onSelect={select}
        onActivate={(plan) => mayRun && !plan.isBroken && run([plan])}
        render={(plan) => (
          <>
            <OutcomeIcon outcome={STATES[stateOf(plan)]} />
            <span className="ellipsis">{plan.title}</span>
          </>
        )}
      />
      {uncalled.length > 0 && (
        <p className="plan-uncalled muted ellipsis" title={uncalled.join(', ')}>
          No plan calls {uncalled.join(', ')}
        </p>
      )}
    </>
  );
  return (
    <>
      <ToolbarItems>
        <Button
          icon={stop ? Square : ListChecks}
          once
          disabled={!stop && (!mayRun || !sound.length)}
          onClick={stop ? () => stop.abort() : runAll}
        >
          {stop ? 'Stop' : 'Run all'}
        </Button>
        {plans.some(({ before }) => before.length) && (
          <label className="row plan-skip" title="For when this tab is already signed in">
            <input
              type="checkbox"
              checked={skipsShared}
              onChange={({ target }) => setSkipsShared(target.checked)}
            />
            Skip shared plans
          </label>
        )}
        <span className="divider" />
        <span className="ellipsis plan-tally" role="status" aria-label="Results">
          {tally(plans.map(stateOf))}
        </span>
        <span className="muted ellipsis spacer">
          {obstacle || `From ${startUrl}, with this tab’s storage`}
        </span>
      </ToolbarItems>
      <Split
        id="plans"
        first={list}
        second={
          <PlanDetail
            key={selected.file}
            source={source}
            plan={selected}
            run={lastRunOf(results, source, selected)}
            onRun={mayRun ? () => run([selected]) : undefined}
          />
        }
      />
      {asking && (
        <AskSecrets
          names={asking.names}
          onGive={(secrets) => start(asking.chosen, secrets)}
          onClose={() => setAsking(undefined)}
        />
      )}
    </>
  );
}

export default function PlansView(): ReactNode {
  const layer = useCurrentLayer();
  const source = useSource(layer?.hasSource ? layer.id : undefined);
  const plans = source?.compilation.plans().plans;
  if (layer && source && plans?.length)
    return <Plans key={layer.id} layer={layer} source={source} plans={plans} />;
  if (layer?.hasSource && !source) return null;
  return (
    <EmptyState icon={FlaskConical} title="No plans">
      A plan calls tools and checks what they return, so that you learn when the site has changed.{' '}
      {source
        ? 'Select runs in Runs, or finish a walk, and choose Save as test.'
        : 'Plans come with a layer’s folder.'}
    </EmptyState>
  );
}
