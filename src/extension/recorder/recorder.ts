/** Put into a tab's isolated world to pick or record. It only listens and draws; it never acts. */
import { ActionLog } from '../../authoring/page/action-log';
import { Capture } from '../../authoring/page/capture';
import { Lens } from '../../authoring/page/lens';
import { captionFor, pick, repick } from '../../authoring/page/pick';
import { startPicker } from '../../authoring/page/picker';
import type { KnownCorpus, RepairRequest } from '../../authoring/types';
import type { ShadowAccess } from '../../engine/query/tree';
import { createOverlay, OVERLAY_TAG } from '../inspector/overlay';
import { answer, messageOf, type Handlers } from '../rpc';
import { CHANNEL, EVENTS, type PickOutcome, type RecorderCommands, type RecorderEvent } from './protocol';
import { exchangeSecrets } from './secret-carrier';

const world = globalThis as { hasSightkickRecorder?: () => boolean; sightkickInspected?: Element };

const shadows: ShadowAccess = {
  open: (element) =>
    'innerText' in element && element.localName !== OVERLAY_TAG
      ? chrome.dom.openOrClosedShadowRoot(element as HTMLElement)
      : null,
};

let corpus: KnownCorpus = { views: [], components: [] };
let running: AbortController | undefined;
let capture: Capture | undefined;

const look = (secrets?: () => string[]): Lens => new Lens(corpus, shadows, secrets);

/** Sent at once, so that it gets out even as the page unloads. */
async function tell(event: RecorderEvent): Promise<unknown> {
  try {
    return await chrome.runtime.sendMessage({ channel: EVENTS, event });
  } catch {
    // After the extension is reloaded, nobody can be told.
    if (!chrome.runtime?.id) end();
  }
}

function end(): void {
  running?.abort();
  running = capture = undefined;
}

function begin(): AbortSignal {
  end();
  return (running = new AbortController()).signal;
}

function startCapture(): Capture {
  const signal = begin();
  const log = new ActionLog(
    {
      look,
      earlierSecrets: exchangeSecrets(null),
      onSecrets: (secrets) => void exchangeSecrets(secrets).catch(() => {}),
      onAction: (action) => void tell({ type: 'acted', action }),
      onDownload: () => void tell({ type: 'downloaded' }),
      onClosing: () => void tell({ type: 'closing' }),
      onAftermath: (aftermath) => void tell({ type: 'followed', aftermath }),
    },
    signal,
  );
  return (capture = new Capture(log, shadows, signal));
}

function abandon(): void {
  if (capture) void tell({ type: 'abandoned' });
  end();
}

/** Listens first and asks afterwards, so that the first action in a new page is not missed. */
async function resume(): Promise<void> {
  const resumed = startCapture();
  if (!(await tell({ type: 'loaded' })) && capture === resumed) abandon();
}

function describe(element: Element, repair?: RepairRequest): PickOutcome {
  try {
    return repair
      ? { type: 'repicked', choices: repick(look(), element, repair) }
      : { type: 'picked', picked: pick(look(), element) };
  } catch (error) {
    return { type: 'notPicked', problem: messageOf(error) };
  }
}

const handlers: Handlers<RecorderCommands> = {
  record(known, earlier) {
    corpus = known;
    const { typed } = (capture ?? startCapture()).log;
    for (const value of earlier) typed.set(value, value);
  },
  pick(known, repair) {
    corpus = known;
    const signal = begin();
    const overlay = createOverlay();
    signal.addEventListener('abort', overlay.remove);
    let outcome: PickOutcome = { type: 'notPicked' };
    const onHover = (element?: Element): void => {
      if (!element) return overlay.remove();
      const { text, isKnown } = captionFor(look(), element);
      overlay.show([{ element, label: text, tone: isKnown ? 'match' : 'target' }]);
    };
    const onEnd = (): void => {
      end();
      void tell(outcome);
    };
    startPicker(
      { shadows, onHover, onEnd, onPress: (element) => (outcome = describe(element, repair)) },
      signal,
    );
  },
  pickInspected(known, repair) {
    corpus = known;
    end();
    const element = world.sightkickInspected;
    delete world.sightkickInspected;
    if (element?.isConnected && !element.matches('html,body')) return describe(element, repair);
    return { type: 'notPicked', problem: 'Select an element of this page in the Elements panel first.' };
  },
  async stop() {
    await capture?.log.finish();
    end();
  },
};

// The script may come both with the page and on demand.
if (!world.hasSightkickRecorder?.()) {
  const { runtime } = chrome;
  world.hasSightkickRecorder = () => Boolean(runtime.id);
  answer<RecorderCommands>(CHANNEL, () => handlers);
  // A panel holds a port open only so that its closing is noticed here.
  runtime.onConnect.addListener((port) => port.name === CHANNEL && port.onDisconnect.addListener(abandon));
  addEventListener('pagehide', end);
  addEventListener('pageshow', ({ persisted }) => persisted && void resume());
  if (document.readyState === 'loading') void resume();
}
