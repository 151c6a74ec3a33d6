import { FlaskConical } from 'lucide-react';
import { lazy, Suspense, useState, type ComponentProps, type ReactNode } from 'react';
import { createPortal } from 'react-dom';
import type { RunRecord } from '../../ir/run';
import { useRuns } from '../state/runs';
import { Button } from '../ui/Button';

const SaveAsTest = lazy(() => import('./SaveAsTest'));

interface Props extends ComponentProps<typeof Button> {
  /** Of runs in this tab's history, oldest first. */
  runIds: string[];
  /** The title to propose. */
  name?: string;
}

export function SaveAsTestButton({ runIds, name, ...button }: Props): ReactNode {
  // As they were at the press: the history goes on under the review.
  const [runs, setRuns] = useState<RunRecord[]>();
  function review(): void {
    const byId = new Map(useRuns.getState().runs.map((run) => [run.id, run]));
    setRuns(runIds.flatMap((id) => byId.get(id) ?? []));
  }
  return (
    <>
      <Button icon={FlaskConical} disabled={!runIds.length} {...button} onClick={review}>
        Save as test
      </Button>
      <Suspense>
        {/* Out of the toolbar or banner that holds the button, whose styles it would take. */}
        {runs &&
          createPortal(
            <SaveAsTest runs={runs} name={name} onClose={() => setRuns(undefined)} />,
            document.body,
          )}
      </Suspense>
    </>
  );
}
