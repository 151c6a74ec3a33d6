import { Pencil, RotateCw, SquareTerminal } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import type { RunRecord } from '../../ir/run';
import { draftKeyOf, saveDraft } from '../form/drafts';
import { holdsMask, secrecyOf, withoutSecrets } from '../form/secrets';
import { RunResult } from '../result/RunResult';
import { openRun, openTool } from '../state/navigation';
import { notify } from '../state/notices';
import { runTool } from '../state/runs';
import { useTab } from '../state/tab';
import { callCommand } from '../tools/command';
import { findTool } from '../tools/entries';
import { useTools } from '../tools/use-tools';
import { Button, CopyButton } from '../ui/Button';
import { startTime } from './history';

export function RunDetail({ run }: { run: RunRecord }): ReactNode {
  const { tool, args, via } = run;
  const entry = findTool(useTools(), tool, run.layerId);
  const origin = useTab(({ status }) => status?.origin);
  const secrets = secrecyOf(entry?.tool, run.secrets);
  const masked = Object.keys(args).filter((name) => run.secrets.includes(name) || holdsMask(args[name]));
  const whyNotAgain = masked.length
    ? 'Its secrets were not kept. Edit it to type them again.'
    : entry
      ? entry.absence?.detail
      : 'This tool is not on this page.';

  function edit(layerId: string | undefined): void {
    saveDraft(draftKeyOf(tool, layerId, origin), { args: withoutSecrets(args, secrets) }, secrets);
    openTool(tool, layerId);
    if (masked.length) notify(`Secrets are not kept. Type ${masked.join(' and ')} again.`, 'info');
  }

  return (
    <section className="scroll padded stack run-detail" aria-label="Run">
      <div className="row wrap">
        <h2 className="mono prose">{tool}</h2>
        <span className="muted spacer">{startTime(run)}</span>
        <div className="row">
          <Button
            icon={RotateCw}
            disabled={whyNotAgain !== undefined}
            title={whyNotAgain}
            onClick={() => openRun(runTool({ tool, layerId: entry?.layerId, args, via }))}
          >
            Run again
          </Button>
          <Button
            icon={Pencil}
            disabled={!entry}
            title="Open the tool with these arguments"
            onClick={() => edit(entry?.layerId)}
          >
            Edit
          </Button>
          <CopyButton
            icon={SquareTerminal}
            label="Copy as a command"
            text={() => callCommand(tool, args, via, secrets)}
          />
        </div>
      </div>
      {Object.keys(args).length > 0 && (
        <section aria-label="Arguments">
          <dl className="run-arguments mono">
            {Object.entries(args).map(([name, value]) => (
              <Fragment key={name}>
                <dt>{name}</dt>
                <dd>{JSON.stringify(value)}</dd>
              </Fragment>
            ))}
          </dl>
        </section>
      )}
      <RunResult run={run} />
    </section>
  );
}
