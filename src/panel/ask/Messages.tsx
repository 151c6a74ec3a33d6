import { LoaderCircle, Play } from 'lucide-react';
import { memo, useCallback, useLayoutEffect, useRef, useState, type ReactNode } from 'react';
import { SaveAsTestButton } from '../plans/SaveAsTestButton';
import { usePointAt } from '../state/highlight';
import { useNavigation } from '../state/navigation';
import { useRun } from '../state/runs';
import { Banner } from '../ui/Banner';
import { Button } from '../ui/Button';
import { Description } from '../ui/Description';
import { Approval } from './Approval';
import { CallCard } from './CallCard';
import { callsIn, isBusy, type Entry, type Said } from './loop/transcript';
import { chooseModel, resume, useTranscript } from './session';

/** Within this many pixels of the end, the person is still following along. */
const NEAR_END = 24;

/** Shows in the page the last element that a run has found. */
function useHighlight(runId: string | undefined): void {
  const isShown = useNavigation(({ view }) => view === 'ask');
  const run = useRun(isShown ? runId : undefined);
  const line = run?.trace.findLastIndex(({ matches }) => matches);
  usePointAt(run, line === -1 ? undefined : line);
}

const Words = memo(function Words({ entry }: { entry: Said }): ReactNode {
  return (
    <p className={`ask-${entry.kind}-text`} dir="auto">
      <span className="visually-hidden">{entry.kind === 'person' ? 'You: ' : 'Model: '}</span>
      {entry.kind === 'person' ? entry.text : <Description text={entry.text.trim()} />}
    </p>
  );
});

export function Messages(): ReactNode {
  const transcript = useTranscript();
  const { entries, phase, question } = transcript;
  const [pointedId, setPointedId] = useState<string>();
  const runIds = callsIn(entries).flatMap(({ id, state }) =>
    state === 'running' || state === 'ended' ? id : [],
  );
  const goal = entries.find((entry): entry is Said => entry.kind === 'person')?.text;
  useHighlight(isBusy(transcript) ? runIds.at(-1) : pointedId);

  const scroller = useRef<HTMLDivElement>(null);
  const isFollowing = useRef(true);
  const lastTop = useRef(0);
  const stopFollowing = useCallback(() => void (isFollowing.current = false), []);
  const lastMessageId = entries.findLast(({ kind }) => kind === 'person')?.id;
  useLayoutEffect(() => void (isFollowing.current = true), [lastMessageId, question]);
  useLayoutEffect(() => {
    const box = scroller.current!;
    const observer = new ResizeObserver(() => {
      if (!isFollowing.current) return;
      // A question that is taller than the view is read from its top.
      const asking = box.querySelector<HTMLElement>('.ask-approval');
      box.scrollTop = asking ? asking.offsetTop - 4 : box.scrollHeight;
      lastTop.current = box.scrollTop;
    });
    for (const part of [box, box.firstElementChild!]) observer.observe(part);
    return () => observer.disconnect();
  }, []);
  function onScroll(): void {
    const { scrollTop, scrollHeight, clientHeight } = scroller.current!;
    if (scrollHeight - scrollTop - clientHeight < NEAR_END) isFollowing.current = true;
    else if (scrollTop < lastTop.current) isFollowing.current = false;
    lastTop.current = scrollTop;
  }

  function show(entry: Entry): ReactNode {
    if (entry.kind === 'call')
      return question?.callId === entry.id ? (
        <Approval key={entry.id} entry={entry} question={question} />
      ) : (
        <CallCard key={entry.id} entry={entry} onPoint={setPointedId} onOpen={stopFollowing} />
      );
    if (entry.kind !== 'note') return <Words key={entry.id} entry={entry} />;
    const isFailure = entry.tone === 'error';
    const actions = phase === 'halted' && entry === entries.at(-1) && (
      <>
        {isFailure && <Button onClick={chooseModel}>Edit the model</Button>}
        <Button icon={isFailure ? undefined : Play} once onClick={resume}>
          {isFailure ? 'Try again' : 'Continue'}
        </Button>
      </>
    );
    return (
      <Banner key={entry.id} tone={entry.tone} actions={actions}>
        {entry.text}
      </Banner>
    );
  }

  return (
    <div
      ref={scroller}
      className="scroll"
      role="log"
      aria-label="Conversation"
      tabIndex={0}
      onScroll={onScroll}
    >
      <div className="ask-column ask-messages stack">
        {entries.map(show)}
        {!isBusy(transcript) && runIds.length > 0 && (
          <div className="row">
            <SaveAsTestButton runIds={runIds} name={goal?.split('\n')[0]} />
          </div>
        )}
        {phase === 'thinking' && (
          <p className="row muted ask-waiting">
            <LoaderCircle /> Waiting for the model
          </p>
        )}
      </div>
    </div>
  );
}
