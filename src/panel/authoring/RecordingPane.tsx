import { Check, Route, Square } from 'lucide-react';
import { useEffect, useMemo, useRef, type ReactNode } from 'react';
import { compile } from '../../compiler/compile';
import { messageOf } from '../../extension/rpc';
import type { Source } from '../source/store';
import { ask, attempt } from '../state/notices';
import { useTab } from '../state/tab';
import { Banner } from '../ui/Banner';
import { Button } from '../ui/Button';
import { count } from '../ui/count';
import { DiagnosticList } from '../ui/DiagnosticList';
import { EmptyState } from '../ui/EmptyState';
import { Split } from '../ui/Split';
import { Toolbar } from '../ui/Toolbar';
import { Changes } from './Changes';
import { oncePerDoubleClick } from './once';
import { PickingBanner } from './PickingBanner';
import { discard, keep, propose, stopRecording, type Proposal } from './recording';
import type { Recording } from './session';
import { Steps } from './Steps';
import { ToolCard } from './ToolCard';

interface Props {
  source: Source;
  recording: Recording;
}

function useProposal({ source, recording }: Props): Proposal & { problem?: string } {
  return useMemo(() => {
    try {
      return propose(source, recording);
    } catch (error) {
      return { tools: [], leftOver: [], files: source.compiledFiles, problem: messageOf(error) };
    }
  }, [source, recording]);
}

function Live(props: Props): ReactNode {
  const { phase, origin, actions } = props.recording;
  const { tools, leftOver } = useProposal(props);
  const isAway = useTab(({ status }) => status?.origin !== origin);
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => void list.current?.scrollTo({ top: list.current.scrollHeight }), [actions.length]);
  return (
    <>
      <Toolbar>
        <Button variant="primary" icon={Square} autoFocus onClick={oncePerDoubleClick(stopRecording)}>
          Stop
        </Button>
        <span className="build-status row" role="status" data-live={phase === 'recording'}>
          {phase === 'recording' ? 'Recording' : 'Starting'}
        </span>
      </Toolbar>
      {isAway && (
        <Banner tone="warning">
          Only {origin} is recorded. Recording goes on when the tab is back there.
        </Banner>
      )}
      {actions.length ? (
        <div ref={list} className="scroll build-column">
          {tools.map(({ id, yaml, route, steps }) => (
            <section key={id} className="build-tool">
              <h3>
                On {yaml.ensure_view} <code>{route}</code>
              </h3>
              <Steps steps={steps} />
            </section>
          ))}
          <Steps steps={leftOver} />
        </div>
      ) : (
        <EmptyState title="Do the task once, in the page">
          Type, click and move between pages as you always do. When the page has answered, press Stop.
        </EmptyState>
      )}
    </>
  );
}

async function confirmDiscard(): Promise<void> {
  const question = {
    title: 'Discard this recording?',
    detail: 'Nothing has been added to the layer.',
    choices: ['Discard'],
  };
  if (await ask(question)) await discard();
}

function Review(props: Props): ReactNode {
  const { source, recording } = props;
  const proposal = useProposal(props);
  const { tools, leftOver, journey, files, problem } = proposal;
  const { ir, diagnostics } = useMemo(() => compile(files, source.folderName), [files, source.folderName]);
  const obstacles = tools.flatMap(({ steps }) => steps).filter(({ obstacle }) => obstacle).length;
  const cards = (
    <div className="scroll build-column">
      {problem && <Banner tone="error">{problem}</Banner>}
      {!ir && <DiagnosticList diagnostics={diagnostics.filter(({ severity }) => severity === 'error')} />}
      {tools.map((tool) => (
        <ToolCard key={tool.id} tool={tool} recording={recording} ir={ir} isLast={tool === tools.at(-1)} />
      ))}
      <Steps steps={leftOver} />
    </div>
  );
  const yaml = (
    <div className="scroll build-yaml" role="region" aria-label="New YAML" tabIndex={0}>
      <Changes before={source.compiledFiles} after={files} />
    </div>
  );
  return (
    <>
      <Toolbar>
        <Button
          variant="primary"
          icon={Check}
          autoFocus
          disabled={!ir || !tools.length || obstacles > 0}
          onClick={oncePerDoubleClick(() => keep(source, proposal))}
        >
          Keep
        </Button>
        <Button variant="quiet" onClick={() => attempt(confirmDiscard())}>
          Discard
        </Button>
        <span className="divider" />
        <span className="muted row" role="status">
          {journey && <Route />}
          {tools.length ? count(tools.length, 'new tool') : 'No step is left to make a tool of'}
          {journey && ', joined by a journey'}
        </span>
      </Toolbar>
      {obstacles > 0 && (
        <Banner tone="error">
          {count(obstacles, 'step')} would run in the wrong tab. Remove what is marked, and record it as a
          tool of its own.
        </Banner>
      )}
      <PickingBanner />
      <Split id="build-review" first={cards} second={yaml} size="56%" stackBelow={720} />
    </>
  );
}

export function RecordingPane(props: Props): ReactNode {
  return props.recording.phase === 'review' ? <Review {...props} /> : <Live {...props} />;
}
