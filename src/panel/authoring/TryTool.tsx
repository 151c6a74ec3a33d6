import { useEffect, useRef, useState, type ReactNode } from 'react';
import type { PlannedTool } from '../../authoring/recording/plan';
import { worker } from '../../extension/client';
import { matchesRoute } from '../../ir/route';
import type { IR } from '../../ir/types';
import { saveDraft } from '../form/drafts';
import { secrecyOf } from '../form/secrets';
import { ToolForm } from '../form/ToolForm';
import { RunResult } from '../result/RunResult';
import { attempt } from '../state/notices';
import { useRun } from '../state/runs';
import { tabId, useTab } from '../state/tab';
import { Button } from '../ui/Button';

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

  const form = useRef<HTMLDivElement>(null);
  useEffect(() => void form.current?.scrollIntoView({ block: 'nearest' }), []);
  const result = useRef<HTMLDivElement>(null);
  useEffect(() => void result.current?.scrollIntoView({ block: 'nearest' }), [run?.status]);

  function start(args: Record<string, unknown>): void {
    const id = crypto.randomUUID();
    setRunId(id);
    setBusy(true);
    const draft = { ...ir, tools: [{ ...tool, guidance: undefined }] };
    const request = {
      tabId,
      runId: id,
      tool: tool.name,
      draft,
      args,
      caller: 'panel',
      via: 'webmcp',
    } as const;
    attempt(worker.callTool(request).finally(() => setBusy(false)));
  }

  const isHere = address?.startsWith(`${origin}/`) && matchesRoute(route, new URL(address));
  return (
    <div ref={form} className="build-try stack">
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
