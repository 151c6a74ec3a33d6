import { useMemo, useState, type FormEvent, type ReactNode } from 'react';
import { isPlanPath } from '../../compiler/paths';
import { compilePlans } from '../../compiler/plan/compile-plans';
import type { Layer } from '../../extension/layer';
import { messageOf } from '../../extension/rpc';
import type { RunRecord } from '../../ir/run';
import type { IR } from '../../ir/types';
import { describeCheck } from '../../plans/judge';
import { propose, type Proposal, type ProposedStep, type Variable } from '../../plans/propose';
import { freePlanPath, isTicked, writePlan, type Choices } from '../../plans/write-plan';
import { changeFiles, useSource, type Source } from '../source/store';
import { useCurrentLayer } from '../state/library';
import { notify } from '../state/notices';
import { Banner } from '../ui/Banner';
import { Button } from '../ui/Button';
import { Dialog, FormFooter } from '../ui/Dialog';
import { openPlan } from './shown';
import { callText } from './step-text';
import './plans.css';

interface Props {
  runs: RunRecord[];
  name?: string;
  onClose(): void;
}

interface Ticking {
  choices: Choices;
  onChange(choices: Choices): void;
}

function Tick({
  of,
  choices,
  onChange,
  children,
}: Ticking & { of: Parameters<typeof isTicked>[1]; children: ReactNode }): ReactNode {
  return (
    <label className="plan-tick">
      <input
        type="checkbox"
        checked={isTicked(choices, of)}
        onChange={({ target }) =>
          onChange({ ...choices, ticks: { ...choices.ticks, [of.key]: target.checked } })
        }
      />
      <span>{children}</span>
    </label>
  );
}

function Step({ step, ...ticking }: Ticking & { step: ProposedStep }): ReactNode {
  const { tool, open, params, secrets, isOk, offers, note } = step;
  const asked = Object.fromEntries(secrets.map((name) => [name, `{{secret.${name}}}`]));
  return (
    <li>
      <Tick of={step} {...ticking}>
        <code>{callText({ tool, open, params: { ...params, ...asked } })}</code>{' '}
        {!isOk && <span className="chip error">must fail</span>}
      </Tick>
      {isTicked(ticking.choices, step) && (
        <div className="plan-offers">
          {note && <p className="muted">{note}</p>}
          {offers.map((offer) => (
            <Tick key={offer.key} of={offer} {...ticking}>
              {describeCheck(offer.test)}
            </Tick>
          ))}
        </div>
      )}
    </li>
  );
}

function variableText({ text, source }: Variable, { steps }: Proposal): string {
  if (!source) return `Make “${text}” unique in each run`;
  return `Take “${text}” from the result of ${steps.find(({ key }) => key === source.step)!.tool}`;
}

const titleOf = ({ steps }: Proposal): string =>
  [...new Set(steps.flatMap(({ tool }) => tool ?? []))].slice(0, 3).join(', ');

function Review({
  runs,
  name,
  onClose,
  layer,
  ir,
  source,
}: Props & { layer: Layer; ir: IR; source: Source }): ReactNode {
  const [proposal] = useState(() => propose(runs, { id: layer.id, ir, info: layer.info }));
  const [choices, onChange] = useState<Choices>({ title: name ?? titleOf(proposal), ticks: {} });
  const [{ problem, isSaving }, setSave] = useState<{ problem?: string; isSaving?: boolean }>({});
  const ticking = { choices, onChange };
  const others = useMemo(
    () => source.compilation.plans().plans.filter(({ isBroken }) => !isBroken),
    [source.compilation],
  );
  const text = writePlan(proposal, { ...choices, title: choices.title.trim() });
  const path = freePlanPath(
    choices.title,
    Object.keys({ ...source.files, ...source.baseline }).filter(isPlanPath),
  );
  const hasCall = proposal.steps.some((step) => step.tool && isTicked(choices, step));

  async function save(event: FormEvent): Promise<void> {
    event.preventDefault();
    // The layer may have changed since the runs.
    const { diagnostics } = compilePlans({ ...source.files, [path]: text }, ir);
    const error = diagnostics.find(({ file, severity }) => file === path && severity === 'error');
    if (error) return setSave({ problem: `This would not be a sound plan: ${error.message}.` });
    setSave({ isSaving: true });
    // A save that fails is kept and tried again, and the panel says so.
    await changeFiles(source.id, (files) => ({ ...files, [path]: text })).catch((cause: unknown) =>
      notify(messageOf(cause)),
    );
    onClose();
    openPlan(path);
  }

  return (
    <form className="stack plan-review" onSubmit={save}>
      <div className="row wrap">
        <label className="row spacer">
          Name
          <input
            className="spacer"
            required
            pattern=".*\S.*"
            value={choices.title}
            onChange={({ target }) => onChange({ ...choices, title: target.value })}
          />
        </label>
        {others.length > 0 && (
          <label className="row">
            First run
            <select
              value={choices.before ?? ''}
              onChange={({ target }) => onChange({ ...choices, before: target.value || undefined })}
            >
              <option value="">no other plan</option>
              {[...new Set(others.map((plan) => plan.name))].map((one) => (
                <option key={one}>{one}</option>
              ))}
            </select>
          </label>
        )}
      </div>
      <div className="scroll stack">
        <p className="muted">Each call must succeed. Tick what else must hold every time.</p>
        <ol className="plan-steps" aria-label="Steps">
          {proposal.steps.map((step) => (
            <Step key={step.key} step={step} {...ticking} />
          ))}
        </ol>
        {proposal.variables.map((variable) => (
          <Tick key={variable.key} of={variable} {...ticking}>
            {variableText(variable, proposal)}
          </Tick>
        ))}
        {proposal.leftOut.map(({ tool, why }, at) => (
          <p key={at} className="muted">
            <code>{tool}</code> is left out: {why}.
          </p>
        ))}
        <details>
          <summary className="muted">{path}</summary>
          <pre>{text}</pre>
        </details>
      </div>
      {problem && <Banner tone="error">{problem}</Banner>}
      <FormFooter submit="Save" disabled={!hasCall || isSaving} onCancel={onClose} />
    </form>
  );
}

export default function SaveAsTest(props: Props): ReactNode {
  const layer = useCurrentLayer();
  const source = useSource(layer?.hasSource ? layer.id : undefined);
  if (layer?.hasSource && !source) return null;
  return (
    <Dialog title="Save as test" onClose={props.onClose}>
      {layer?.ir && source ? (
        <Review {...props} layer={layer} ir={layer.ir} source={source} />
      ) : (
        <>
          <p>A test is kept among a layer’s files. Load the folder of the layer whose tools these are.</p>
          <footer>
            <Button onClick={props.onClose}>Close</Button>
          </footer>
        </>
      )}
    </Dialog>
  );
}
