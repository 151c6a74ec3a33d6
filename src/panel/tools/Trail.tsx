import { X } from 'lucide-react';
import { useLayoutEffect, useRef, type ReactNode } from 'react';
import { OutcomeIcon, outcomeOf } from '../result/outcome';
import { openTool } from '../state/navigation';
import { clearTrail, useTrail } from '../state/runs';
import { IconButton } from '../ui/Button';

const MOST_CRUMBS = 20;

export function Trail(): ReactNode {
  const list = useRef<HTMLOListElement>(null);
  // Tries of one tool in a row are one step of the path.
  const crumbs = useTrail()
    .filter((run, i, runs) => run.tool !== runs[i + 1]?.tool)
    .slice(-MOST_CRUMBS);
  const lastId = crumbs.at(-1)?.id;
  useLayoutEffect(() => void list.current?.scrollTo({ left: list.current.scrollWidth }), [lastId]);
  if (!crumbs.length) return null;

  return (
    <nav className="trail row" aria-label="Trail">
      <ol ref={list}>
        {crumbs.map((run) => (
          <li key={run.id}>
            <button
              type="button"
              className="row mono"
              onClick={() => openTool(run.tool, run.layerId, { frame: run.frame })}
            >
              <OutcomeIcon outcome={outcomeOf(run)} />
              {run.tool}
            </button>
          </li>
        ))}
      </ol>
      <IconButton icon={X} label="Clear the trail" onClick={clearTrail} />
    </nav>
  );
}
