/** Put into a tab's isolated world when it is first needed. It only looks and draws; it never acts. */
import { isRendered } from '../../engine/dom';
import type { RunTargets } from '../messages';
import { answer, type Handlers } from '../rpc';
import { capture } from './capture';
import { CHANNEL, type InspectorCommands, type ShowOptions } from './commands';
import { answerEach, countOf, evaluate, find, probe, readerFor } from './lookup';
import { createOverlay, type Mark } from './overlay';

const world = globalThis as {
  sightkickTargets?: RunTargets;
  sightkickSelected?: WeakRef<Element>;
  stopSightkickInspector?: () => void;
};

const overlay = createOverlay();

function runTarget(runId: string, line: number): Element | undefined {
  const element = world.sightkickTargets?.get(runId)?.[line]?.deref();
  return element?.isConnected ? element : undefined;
}

function show(found: Element[], label: string, { scroll, index }: ShowOptions): void {
  const first = index === undefined ? found.find(isRendered) : found[index];
  const isAlone = index !== undefined || found.length === 1;
  const marks = found.map((element): Mark =>
    element !== first
      ? { element }
      : { element, tone: 'target', label: isAlone ? label : `${label} · ${found.length} matches` },
  );
  if (scroll) first?.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
  overlay.show(marks);
}

function select(element: Element | undefined): boolean {
  world.sightkickSelected = element && new WeakRef(element);
  return element !== undefined;
}

const handlers: Handlers<InspectorCommands> = {
  highlight(lookup, label, privacy, options) {
    let found: Element[] = [];
    try {
      found = find(readerFor(privacy), lookup);
    } finally {
      // Invalid CSS must not leave the last highlight standing.
      show(found, label, options);
    }
    return found.length;
  },
  highlightRunTarget(runId, line, label, options) {
    const element = runTarget(runId, line);
    show(element ? [element] : [], label, options);
    return element !== undefined;
  },
  clearHighlight: overlay.remove,
  selectMatch: (lookup, index, privacy) => select(find(readerFor(privacy), lookup)[index]),
  selectRunTarget: (runId, line) => select(runTarget(runId, line)),
  count(lookups, privacy) {
    const reader = readerFor(privacy);
    return answerEach(lookups, (lookup) => countOf(find(reader, lookup)));
  },
  evaluate: (reading, privacy) => evaluate(readerFor(privacy), reading),
  probe(readings, privacy) {
    const reader = readerFor(privacy);
    return answerEach(readings, (reading) => probe(reader, reading));
  },
  capture: (ir) => capture(readerFor(ir), ir),
};

/** A panel holds a port open for no other reason than that its closing is noticed here. */
function clearWhenClosed(port: chrome.runtime.Port): void {
  if (port.name === CHANNEL) port.onDisconnect.addListener(overlay.remove);
}

// Two callers may each have put the script in.
world.stopSightkickInspector?.();
const stopAnswering = answer<InspectorCommands>(CHANNEL, () => handlers);
const { onConnect } = chrome.runtime;
onConnect.addListener(clearWhenClosed);
world.stopSightkickInspector = () => {
  overlay.remove();
  stopAnswering();
  onConnect.removeListener(clearWhenClosed);
};
