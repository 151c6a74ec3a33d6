import type { KeyboardEvent, ReactNode } from 'react';
import { openView, useNavigation, VIEWS, type ViewName } from '../state/navigation';

const TITLES: Record<ViewName, string> = {
  tools: 'Tools',
  runs: 'Runs',
  source: 'Source',
  journeys: 'Journeys',
  ask: 'Ask',
  build: 'Build',
};

export function ViewTabs(): ReactNode {
  const current = useNavigation(({ view }) => view);
  const phase = useNavigation(({ recordingPhase }) => recordingPhase);
  const unfinished = phase && {
    'data-recording': phase,
    title: phase === 'review' ? 'A recording is waiting for Keep' : 'Recording',
  };
  const isAskWaiting = useNavigation(({ isAskWaiting }) => isAskWaiting);
  const waiting = isAskWaiting && { 'data-waiting': true, title: 'A call is waiting for your answer' };

  function onKeyDown({ key }: KeyboardEvent): void {
    const at = VIEWS.indexOf(current);
    const to = { ArrowRight: at + 1, ArrowLeft: at - 1, Home: 0, End: -1 }[key];
    if (to === undefined) return;
    const view = VIEWS.at(to % VIEWS.length)!;
    openView(view);
    document.getElementById(`tab-${view}`)!.focus();
  }

  return (
    <div className="view-tabs" role="tablist" aria-label="Views" onKeyDown={onKeyDown}>
      {VIEWS.map((view) => (
        <button
          key={view}
          id={`tab-${view}`}
          type="button"
          role="tab"
          aria-selected={view === current}
          aria-controls={`view-${view}`}
          tabIndex={view === current ? 0 : -1}
          onClick={() => openView(view)}
          {...(view === 'ask' && waiting)}
          {...(view === 'build' && unfinished)}
        >
          {TITLES[view]}
        </button>
      ))}
    </div>
  );
}
