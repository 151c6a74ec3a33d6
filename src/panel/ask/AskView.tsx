import { Cpu, MessageSquarePlus, Snail } from 'lucide-react';
import { useEffect, useRef, type ReactNode } from 'react';
import { formatMs } from '../result/outcome';
import { useNavigation } from '../state/navigation';
import { Button } from '../ui/Button';
import { count } from '../ui/count';
import { Toolbar } from '../ui/Toolbar';
import { useSize } from '../ui/use-size';
import { Composer, focusComposer } from './Composer';
import { isBusy, type Totals } from './loop/transcript';
import { Messages } from './Messages';
import { hostOf } from './model/providers';
import { ModelDialog } from './ModelDialog';
import { Progress } from './Progress';
import { chooseModel, startOver, useSession, useTranscript } from './session';
import { Start } from './Start';
import './AskView.css';

/** The width in pixels from which the graph stands beside the conversation. */
const ROOM_FOR_GRAPH = 900;

function Figures({ totals }: { totals: Totals }): ReactNode {
  const { turns, calls, inputTokens, outputTokens, modelMs, toolMs } = totals;
  const tokens = inputTokens + outputTokens;
  return (
    <span className="ask-figures muted" role="group" aria-label="Totals">
      <span title={`In ${count(turns, 'turn')}`}>{count(calls, 'call')}</span>
      {tokens > 0 && (
        <span title={`${count(inputTokens, 'token')} in, ${outputTokens.toLocaleString('en')} out`}>
          {count(tokens, 'token')}
        </span>
      )}
      {modelMs > 0 && (
        <span title={`The model took ${formatMs(modelMs)}, the tools ${formatMs(toolMs)}`}>
          {formatMs(modelMs + toolMs)}
        </span>
      )}
    </span>
  );
}

export default function AskView(): ReactNode {
  const { settings, isChoosingModel, givesGuidance, isSlow } = useSession();
  const transcript = useTranscript();
  const isShown = useNavigation(({ view }) => view === 'ask');
  const frame = useRef<HTMLDivElement>(null);
  const isWide = useSize(frame).width >= ROOM_FOR_GRAPH;
  const hasBegun = transcript.entries.length > 0;
  const isAskWaiting = transcript.question !== undefined;
  useEffect(() => useNavigation.setState({ isAskWaiting }), [isAskWaiting]);

  return (
    <>
      <Toolbar>
        <Button
          className="ask-model"
          variant="quiet"
          icon={Cpu}
          disabled={isBusy(transcript)}
          title={settings && `${settings.model} at ${hostOf(settings)}`}
          onClick={chooseModel}
        >
          <span className="visually-hidden">Model:</span>
          <span className="ellipsis">{settings?.model ?? 'No model'}</span>
        </Button>
        <span className="divider" />
        <label className="row ask-switch" title="Turn it off to see what the model does without suggestions">
          <input
            type="checkbox"
            role="switch"
            checked={givesGuidance}
            onChange={({ target }) => useSession.setState({ givesGuidance: target.checked })}
          />
          Guidance
        </label>
        <Button
          variant="quiet"
          icon={Snail}
          title="Slow motion: show each target in the page before it is touched"
          aria-pressed={isSlow}
          onClick={() => useSession.setState({ isSlow: !isSlow })}
        >
          <span className="ask-if-room">Slow motion</span>
        </Button>
        <span className="divider" />
        <Button
          variant="quiet"
          icon={MessageSquarePlus}
          title="New conversation"
          disabled={!hasBegun}
          onClick={() => {
            startOver();
            focusComposer();
          }}
        >
          <span className="ask-if-room">New conversation</span>
        </Button>
        {hasBegun && <Figures totals={transcript.totals} />}
      </Toolbar>
      <div ref={frame} className="ask-columns">
        <div className="pane">
          {hasBegun ? <Messages /> : <Start />}
          {settings && <Composer settings={settings} />}
        </div>
        {isWide && isShown && hasBegun && <Progress />}
      </div>
      {isChoosingModel && <ModelDialog />}
    </>
  );
}
