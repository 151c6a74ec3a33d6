import { useEffect, useState, type ReactNode } from 'react';
import { worker } from '../../extension/client';
import { literalPath } from '../../ir/route';
import { GO_TO_VIEW } from '../../ir/vocabulary';
import { reconnect, setEnabled } from '../layers/site';
import { useLibrary } from '../state/library';
import { openSource, openTool } from '../state/navigation';
import { attempt, dismissNotice, notify } from '../state/notices';
import { tabId, useTab } from '../state/tab';
import { Banner } from '../ui/Banner';
import { Button } from '../ui/Button';
import type { Absence, ToolEntry } from './entries';
import { openDefinition } from './open-definition';

type Fix = [label: string, apply: () => void];

async function goTo(name: string, route: string): Promise<void> {
  const { ok, message } = await worker.callTool({
    tabId,
    runId: crypto.randomUUID(),
    tool: GO_TO_VIEW,
    view: { name, route },
    args: {},
    caller: 'panel',
    via: 'webmcp',
  });
  if (ok) dismissNotice();
  else notify(message ?? `The page did not go to ${route}.`);
}

function useFix({ name, layerId = '', tool }: ToolEntry, { reason, diagnostic }: Absence): Fix | undefined {
  const layers = useLibrary((state) => state.layers);
  const { origin = '', offered = [] } = useTab((state) => state.status) ?? {};
  const layer = layers[layerId];

  switch (reason) {
    case 'route': {
      const { route = '', view = '' } = tool?.ensureView ?? {};
      const path = literalPath(route);
      if (path) return [`Go to ${path}`, () => attempt(goTo(view, route))];
      // A route with a param names no one page, but a tool may lead to it.
      const lead = layer?.ir?.tools.find(({ guidance }) => guidance?.some((next) => next.view === view));
      return lead && [`Get there with ${lead.name}`, () => openTool(lead.name, layerId)];
    }
    case 'clash': {
      const holder = layers[offered.find((other) => other.name === name)?.layerId ?? ''];
      if (holder) return [`Disable “${holder.name}” here`, () => setEnabled(holder.id, origin, false)];
      return layer?.hasSource ? ['Rename it', () => attempt(openDefinition(layerId, name))] : undefined;
    }
    case 'compile':
      return [`Open line ${diagnostic!.line}`, () => openSource(diagnostic!)];
    case 'disabled':
      return ['Enable here', () => setEnabled(layerId, origin, true)];
    case 'read-only':
      return ['Allow all tools here', () => attempt(worker.setReadOnly(origin, false))];
    case 'paused':
      return ['Resume', () => attempt(worker.setPaused(false))];
    case 'lost':
      return ['Reconnect', reconnect];
  }
}

/** The page and the store tell of one change a moment apart, and that moment is no lost connection. */
const SETTLE_MS = 400;

function useSettled(isLost: boolean): boolean {
  const [waited, setWaited] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setWaited(isLost), isLost ? SETTLE_MS : 0);
    return () => clearTimeout(timer);
  }, [isLost]);
  return waited || !isLost;
}

/** Why a tool is not offered, and a button that puts it right where one can. */
export function AbsenceNote({ entry, absence }: { entry: ToolEntry; absence: Absence }): ReactNode {
  const [label, apply] = useFix(entry, absence) ?? [];
  if (!useSettled(absence.reason === 'lost')) return null;
  const tone = absence.reason === 'compile' ? 'error' : absence.reason === 'route' ? 'info' : 'warning';
  return (
    <Banner tone={tone} actions={label && <Button onClick={apply}>{label}</Button>}>
      {absence.detail}
    </Banner>
  );
}
