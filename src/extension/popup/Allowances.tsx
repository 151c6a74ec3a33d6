import type { ReactNode } from 'react';
import { revoke } from '../approval/allowances';
import { attempt, refresh, usePopup } from './state';

export function Allowances(): ReactNode {
  const { allowances } = usePopup();
  if (!allowances.length) return null;
  return (
    <section aria-labelledby="allowed">
      <h2 id="allowed">Always allowed on this site</h2>
      <ul>
        {allowances.map((allowance) => (
          <li key={allowance.layerId + allowance.tool} className="row">
            <code className="ellipsis spacer">{allowance.tool}</code>
            <button
              type="button"
              className="link"
              aria-label={`Ask again before ${allowance.tool}`}
              onClick={() => attempt(revoke(allowance).then(refresh))}
            >
              Ask again
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
