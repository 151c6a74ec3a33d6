import { useEffect, useRef, useState, type ReactNode } from 'react';
import type { PlannedTool } from '../../authoring/recording/plan';
import { worker } from '../../extension/client';
import { TRIAL_PREFIX } from '../../extension/recorder/trials';
import { matchesRoute } from '../../ir/route';
import type { IR, Tool } from '../../ir/types';
import { saveDraft } from '../form/drafts';
import { secrecyOf } from '../form/secrets';
import { ToolForm } from '../form/ToolForm';
import { RunResult } from '../result/RunResult';
import { attempt } from '../state/notices';
import { useRun } from '../state/runs';
import { tabId, useTab } from '../state/tab';
import { Button } from '../ui/Button';

/** The tool is stored as a layer of its own for just this call, so the user's layer stays as it is. */
async function runTrial(
  ir: IR,
  tool: Tool,
  origin: string,
  runId: string,
  args: Record<string, unknown>,
): Promise<void> {
  const id = TRIAL_PREFIX + runId;
  const name = `${ir.name} (trial)`;
  await navigator.locks.request(id, async () => {
    try {
      await worker.saveLayer({ id, name, ir: { ...ir, name, tools: [{ ...tool, guidance: undefined }] } });
      await worker.setEnabled(id, origin, true);
      await worker.callTool({
        tabId,
        runId,
        tool: tool.name,
        layerId: id,
        args,
        caller: 'panel',
        via: 'webmcp',
      });
    } finally {
      await worker.removeLayer(id);
    }
  });
}

interface Props {
  planned: PlannedTool;
  ir: IR;
  origin: string;
}

export function TryTool({ planned: { id, yaml, examples, route, url }, ir, origin }: Props): ReactNode {
  const tool = ir.tools.find(({ name }) => name === yaml.name)!;
  const address = useTab(({ status }) => status?.url);
  const [runId, setRunId] = useState<string>();
  const [isBusy, setBusy] = useState(false);
  const run = useRun(runId);
  const draftKey = `trial ${tabId} ${id}`;
  const recorded = JSON.stringify(examples);
  useEffect(
    () => saveDraft(draftKey, { args: JSON.parse(recorded) as typeof examples }, { marked: [] }),
    [draftKey, recorded],
  );

  const result = useRef<HTMLDivElement>(null);
  useEffect(() => void result.current?.scrollIntoView({ block: 'nearest' }), [run?.status]);

  function start(args: Record<string, unknown>): void {
    const id = crypto.randomUUID();
    setRunId(id);
    setBusy(true);
    attempt(runTrial(ir, tool, origin, id, args).finally(() => setBusy(false)));
  }

  const isHere = address?.startsWith(`${origin}/`) && matchesRoute(route, new URL(address));
  return (
    <div className="build-try stack">
      <ToolForm
        draftKey={draftKey}
        schema={tool.inputSchema}
        secrets={secrecyOf(tool)}
        submitLabel="Try"
        disabled={isBusy || !isHere}
        onRun={start}
      >
        {!isHere && (
          <>
            <Button onClick={() => attempt(chrome.tabs.update(tabId, { url }))}>
              Go to {yaml.ensure_view}
            </Button>
            <span className="muted">
              It runs on <code>{route}</code>.
            </span>
          </>
        )}
      </ToolForm>
      {run && (
        <div ref={result}>
          <RunResult run={run} />
        </div>
      )}
    </div>
  );
}
