import { useEffect, useRef, type ReactNode } from 'react';
import type { Plan } from '../../compiler/plan/model';
import type { Position } from '../../compiler/types';
import { maskSecrets } from '../../ir/secrets';
import { describeCheck } from '../../plans/judge';
import { stepsOf } from '../../plans/needs';
import { secretsOf, type StepFailure, type StepResult } from '../../plans/run-plan';
import { formatMs, OutcomeIcon } from '../result/outcome';
import type { Finding } from '../source/check/check-page';
import { PickAgain } from '../source/check/PickAgain';
import { openRun } from '../state/navigation';
import { useRun } from '../state/runs';
import type { PlanRun } from './plan-runs';
import { STATES } from './states';
import { callText } from './step-text';

interface Props {
  plan: Plan;
  run?: PlanRun;
  onEdit(position: Position): void;
}

function Failure({
  failure,
  findings = [],
  onEdit,
}: Pick<Props, 'onEdit'> & { failure: StepFailure; findings?: Finding[] }): ReactNode {
  const { position, expected, got, message } = failure;
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => void box.current!.scrollIntoView({ block: 'nearest' }), [findings.length]);
  return (
    <div ref={box} className="plan-failure stack" role="alert">
      <dl>
        <dt>Expected</dt>
        <dd>
          {expected}{' '}
          <button type="button" className="link" onClick={() => onEdit(position)}>
            line {position.line}
          </button>
        </dd>
        <dt>Got</dt>
        <dd>{got}</dd>
        {message && <dt>Message</dt>}
        {message && <dd>{message}</dd>}
      </dl>
      {findings.map(({ broken, reading, detail }, at) => (
        <div key={at} className="row wrap">
          <span>
            <code>{broken?.name ?? reading.text}</code> {broken ? 'no longer matches anything.' : detail}
          </span>
          {broken && <PickAgain component={broken} />}
        </div>
      ))}
    </div>
  );
}

function Step({ plan, run, result, onEdit }: Props & { result: StepResult }): ReactNode {
  const { step, state, runId, durationMs, failure } = result;
  const isInHistory = useRun(runId) !== undefined;
  const { caption, checks, params } = step;
  const masked = <Data,>(data: Data): Data => maskSecrets(data, secretsOf(plan, { secrets: {} }));
  if (!step.tool && !step.open) return <li className="muted prose plan-caption">{masked(caption)}</li>;
  const shared = plan.before.find(({ file }) => file === step.position.file);
  const stated = checks.filter(({ path, expected }) => path[0] !== 'ok' || !expected);
  return (
    <li className="plan-step">
      <OutcomeIcon outcome={STATES[state]} />
      <div className="spacer">
        {caption && <p className="prose">{masked(caption)}</p>}
        <code>{callText({ ...step, params: masked(params) })}</code>{' '}
        {shared && <span className="chip">{shared.name}</span>}
        {stated.map((check, at) => (
          <p key={at} className="muted">
            {masked(describeCheck(check))}
          </p>
        ))}
        {failure && <Failure failure={failure} findings={run?.findings} onEdit={onEdit} />}
      </div>
      {durationMs !== undefined && isInHistory && (
        <button type="button" className="link" title="Show this run" onClick={() => openRun(runId!)}>
          {formatMs(durationMs)}
        </button>
      )}
    </li>
  );
}

export function PlanSteps(props: Props): ReactNode {
  const results =
    props.run?.steps ?? stepsOf(props.plan).map((step): StepResult => ({ step, state: 'waiting' }));
  return (
    <ol className="plan-steps" aria-label="Steps">
      {results.map((result, at) => (
        <Step key={at} {...props} result={result} />
      ))}
    </ol>
  );
}
