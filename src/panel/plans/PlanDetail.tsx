import { Pencil, Play, Trash2 } from 'lucide-react';
import { lazy, Suspense, useState, type ReactNode } from 'react';
import type { Plan } from '../../compiler/plan/model';
import type { Position } from '../../compiler/types';
import { patchFiles } from '../../extension/folder/merge';
import { changeFiles, type Source } from '../source/store';
import { openSource } from '../state/navigation';
import { ask, attempt } from '../state/notices';
import { Button, IconButton } from '../ui/Button';
import { DiagnosticList } from '../ui/DiagnosticList';
import { Toolbar } from '../ui/Toolbar';
import type { PlanRun } from './plan-runs';
import { PlanSteps } from './PlanSteps';

const FileEditor = lazy(async () => ({ default: (await import('../source/editor/FileEditor')).FileEditor }));

interface Props {
  source: Source;
  plan: Plan;
  run?: PlanRun;
  /** Absent while it cannot be run. */
  onRun?(): void;
}

export function PlanDetail({ source, plan, run, onRun }: Props): ReactNode {
  const [editing, setEditing] = useState<{ request?: { position: Position } }>();
  const files = [...plan.before, plan].map(({ file }) => file);
  const diagnostics = source.compilation.plans().diagnostics.filter(({ file }) => files.includes(file));
  const edit = (position: Position): void =>
    position.file === plan.file ? setEditing({ request: { position } }) : openSource(position);

  async function remove(): Promise<void> {
    const detail = 'A folder keeps its copy until you write to it.';
    if (await ask({ title: `Delete ${plan.file}?`, detail, choices: ['Delete'] }))
      await changeFiles(source.id, (all) => patchFiles(all, { [plan.file]: null }));
  }

  return (
    <section className="pane" aria-label="Plan">
      <Toolbar>
        <Button
          icon={Play}
          variant="primary"
          once
          disabled={!onRun || plan.isBroken}
          onClick={() => (setEditing(undefined), onRun!())}
        >
          Run
        </Button>
        <h2 className="ellipsis spacer" title={plan.file}>
          {plan.title}
        </h2>
        <IconButton
          icon={Pencil}
          label="Edit the plan"
          aria-pressed={editing !== undefined}
          onClick={() => setEditing(editing ? undefined : {})}
        />
        <IconButton icon={Trash2} label="Delete the plan" onClick={() => attempt(remove())} />
      </Toolbar>
      {diagnostics.length > 0 && (
        <div className="plan-problems">
          <DiagnosticList diagnostics={diagnostics} onOpen={edit} />
        </div>
      )}
      {editing ? (
        <Suspense>
          <FileEditor layerId={source.id} path={plan.file} request={editing.request} />
        </Suspense>
      ) : (
        <div className="scroll padded" role="group" aria-label="Steps and results" tabIndex={0}>
          <PlanSteps plan={plan} run={run} onEdit={edit} />
        </div>
      )}
    </section>
  );
}
