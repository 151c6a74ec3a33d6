import { Pencil, RotateCw, SquareTerminal } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import type { RunRecord } from '../../ir/run';
import { holdsMask } from '../../ir/secrets';
import { draftKeyOf, saveDraft } from '../form/drafts';
import { secrecyOf, withoutSecrets } from '../form/secrets';
import { RunResult } from '../result/RunResult';
import { openRun, openTool } from '../state/navigation';
import { notify } from '../state/notices';
import { runTool, useIsHeld } from '../state/runs';
import { useTab } from '../state/tab';
import { callCommand } from '../tools/command';
import { findTool } from '../tools/entries';
import { useTools } from '../tools/use-tools';
import { Button, CopyButton } from '../ui/Button';
import { startTime } from './history';

const NEVER_STARTED = 'This run never started, so its arguments were not kept.';

export function RunDetail({ run }: { run: RunRecord }): ReactNode {
  const { tool, args, argsWithheld, via } = run;
  const entry = findTool(useTools(), { ...run, name: tool });
  const { layerId, frame } = entry ?? {};
  const ref = { name: tool, layerId, frame };
  const isHeld = useIsHeld(ref);
  const origin = useTab(({ status }) => status?.origin);
  const secrets = secrecyOf(entry?.tool, run.secrets);
  const masked = Object.keys(args).filter((name) => run.secrets.includes(name) || holdsMask(args[name]));

  function whyNotAgain(): string | undefined {
    if (argsWithheld) return NEVER_STARTED;
    if (masked.length) return 'Its secrets were not kept. Edit it to type them again.';
    return entry ? entry.absence?.detail : 'This tool is not on this page.';
  }

  function edit(): void {
    openTool(tool, layerId, { frame });
    if (argsWithheld) return notify(`${NEVER_STARTED} The form is as you left it.`, 'info');
    saveDraft(draftKeyOf(ref, origin), { args: withoutSecrets(args, secrets) }, secrets);
    if (masked.length) notify(`Secrets are not kept. Type them again in ${masked.join(' and ')}.`, 'info');
  }

  return (
    <section className="scroll padded stack run-detail" aria-label="Run">
      <div className="row wrap">
        <h2 className="mono prose">{tool}</h2>
        <span className="muted spacer">{startTime(run)}</span>
        <div className="row">
          <Button
            icon={RotateCw}
            once
            disabled={whyNotAgain() !== undefined}
            aria-disabled={isHeld}
            title={whyNotAgain()}
            onClick={() => openRun(runTool({ tool, layerId, frame, args, via }))}
          >
            Run again
          </Button>
          <Button icon={Pencil} disabled={!entry} title="Open the tool with these arguments" onClick={edit}>
            Edit
          </Button>
          {!argsWithheld && (
            <CopyButton
              icon={SquareTerminal}
              label="Copy as a command"
              text={() => callCommand(tool, args, via, secrets)}
            />
          )}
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
