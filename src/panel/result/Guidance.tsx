import { ArrowRight, Hourglass } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Suggestion } from '../../ir/types';
import { openTool } from '../state/navigation';
import { useTab } from '../state/tab';

interface Props {
  guidance: Suggestion[];
  layerId?: string;
}

export function Guidance({ guidance, layerId }: Props): ReactNode {
  const offered = useTab(({ status }) => status?.offered);
  return (
    <section className="stack guidance" aria-label="Guidance">
      <h3>Suggested next</h3>
      {guidance.map(({ tool, reason, when, view }, i) => {
        const waiting = when === 'after_navigation' && !offered?.some(({ name }) => name === tool);
        return (
          <button key={i} type="button" disabled={waiting} onClick={() => openTool(tool, layerId)}>
            {waiting ? <Hourglass /> : <ArrowRight />}
            <span>
              <code>{tool}</code> {reason}{' '}
              {waiting && <span className="chip">waits for {view ?? 'its view'}</span>}
            </span>
          </button>
        );
      })}
    </section>
  );
}
