import { useEffect, type ReactNode } from 'react';
import { attempt } from '../state/notices';
import { Banner } from '../ui/Banner';
import { Button } from '../ui/Button';
import { pickInspected, stopPicking } from './picking';
import { useSession, type Picking } from './session';

function instruction(picking: Picking): string {
  if (picking.purpose === 'repair') return `Click what ${picking.component.name} should match, in the page.`;
  if (picking.purpose === 'returns')
    return 'Click what the tool should return: a value, or any row of a list.';
  if (picking.purpose === 'value') return 'Click another value that the tool should return.';
  if (picking.purpose === 'refusal') return 'Click the message with which the page says no.';
  return 'Click an element in the page. For a list, click any of its rows.';
}

export function PickingBanner(): ReactNode {
  const picking = useSession((session) => session.picking);
  useEffect(() => {
    if (!picking) return;
    function cancel(event: KeyboardEvent): void {
      if (event.key !== 'Escape') return;
      event.stopPropagation();
      attempt(stopPicking());
    }
    addEventListener('keydown', cancel, true);
    return () => removeEventListener('keydown', cancel, true);
  }, [picking]);
  if (!picking?.isReady) return null;
  const actions = (
    <>
      <Button onClick={() => attempt(pickInspected(picking))}>Use the Elements selection</Button>
      <Button variant="quiet" onClick={() => attempt(stopPicking())}>
        Cancel
      </Button>
    </>
  );
  return (
    <Banner tone="info" actions={actions}>
      {instruction(picking)}
    </Banner>
  );
}
